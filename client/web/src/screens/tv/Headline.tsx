import { useEffect, useState } from "preact/hooks";
import { later } from "../../browser/timeout";
import { Icon, type IconName } from "../../ui/Icon";
import { called } from "../../ui/Name";
import { sound } from "../../ui/sound";
import { clockTime } from "../../words/format";
import { t } from "../../words/wording";
import type { LiveRacer } from "../room/race/ranking";
import { isStillNews, type News, Story } from "./story";

const SHOWN_MS = 4500;
const ICONS: Record<News["kind"], IconName> = {
  wins: "check",
  finishes: "check",
  done: "check",
  last_minute: "clock",
  turned_all: "turn",
  leads: "crown",
  joins: "person",
};

/** The news of the moment. There is none before the first standings have come. */
export function useNews(racers: LiveRacer[] | null, isLastMinute: boolean): News | undefined {
  const [story] = useState(() => new Story());
  const [news, setNews] = useState<News>();
  useEffect(() => {
    if (!racers) return;
    story.look(racers, isLastMinute);
    const mayStay = news && isStillNews(news, racers) && (news.kind === "wins" || !story.isUrgent);
    if (!mayStay) setNews(story.next());
  }, [racers, isLastMinute]);
  useEffect(() => {
    if (!news) return;
    sound(news.kind === "wins" ? "win" : "up");
    return later(SHOWN_MS, () => setNews(story.next()));
  }, [news]);
  return news;
}

/** The news or, between news, a note or who would win if time ran out. */
export function Headline(props: { news?: News; racers: LiveRacer[]; note?: string | false }) {
  const { news, racers, note } = props;
  return (
    <div aria-live="polite">
      {news ? (
        <h1 key={news} class="tv-news">
          <Icon name={ICONS[news.kind]} />
          <span>{inWords(news)}</span>
        </h1>
      ) : (
        <h1>{note || whoLeads(racers)}</h1>
      )}
    </div>
  );
}

function inWords({ kind, racer }: News): string {
  if (!racer) return t(`tv.news_${kind}`);
  return t(`tv.news_${kind}`, { name: called(racer), time: clockTime(racer.mostUpMs) });
}

function whoLeads([first, second]: LiveRacer[]): string {
  if (first?.provisional) return t("room.provisional");
  const isUnclear = !first?.place || !second || second.place === 1;
  if (isUnclear || second.finish === "won") return t("room.race_is_on");
  return t(first.finish === "won" ? "tv.was_first" : "tv.in_the_lead", { name: called(first) });
}
