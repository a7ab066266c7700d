/** The front page of someone who has played. It opens with their news. */

import "./today.css";
import { dotted, score } from "../../game/runWords";
import { raceRival } from "../../session/enterRoom";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { Named } from "../../ui/Name";
import type { HomePage } from "../../wire/api";
import { ordinal } from "../../words/format";
import { t } from "../../words/wording";
import { ChallengeButton } from "../challenges/ChallengeButton";
import { JoinForm } from "../room/lobby/JoinForm";
import { Groups } from "./Groups";
import { Guides } from "./Guides";
import { noticesOf } from "./notices";
import { useHome } from "./useHome";
import { practise, raceBots, raceFriends, Way } from "./Way";

export function Today({ name }: { name: string }) {
  const { page, isAnswered, game, room } = useHome();
  const notices = page ? noticesOf(page, game || undefined, room || undefined) : [];
  return (
    <>
      <div class={notices.length ? "today has-news" : "today"} aria-busy={!isAnswered}>
        <header class="today-race panel felt">
          <h1>
            <Named text={t("home.hello")} label={name} />
          </h1>
          {notices.length > 0 && (
            <ul class="today-news" aria-label={t("home.news")}>
              {notices.map(({ href, text, note, isCall }, at) => (
                <li key={href}>
                  <Button look={isCall && !at ? "primary" : ""} href={href}>
                    <b>{text}</b>
                    <Icon name="arrow" />
                    {note && <span>{note}</span>}
                  </Button>
                </li>
              ))}
            </ul>
          )}
          <div class="today-starts">
            <Button
              look={notices[0]?.isCall ? "" : "primary"}
              icon="race"
              onPress={() => raceRival()}
            >
              {t("home.race")}
            </Button>
            <ChallengeButton />
          </div>
        </header>
        <Daily page={page} />
        <section class="today-ways" aria-label={t("home.more_ways")}>
          <Way icon="invite" text={t("room.race_friends")} onPress={raceFriends} />
          <Way icon="cards" text={t("room.way_practise")} onPress={practise} />
          <Way icon="bot" text={t("room.way_bots")} onPress={raceBots} />
          <JoinForm />
        </section>
        {page && <Groups groups={page.groups} />}
      </div>
      {isAnswered && <Guides />}
    </>
  );
}

function Daily({ page }: { page?: HomePage }) {
  const count = page?.streak.current;
  return (
    <a class="button today-daily" href="/daily">
      <h2>
        <Icon name="calendar" />
        {t("room.way_daily")}
      </h2>
      <p class="soft">{page && dailyInWords(page)}</p>
      {count ? (
        <p class="today-streak">
          <b class="figure">{count}</b> {t("home.in_a_row", { count })}
        </p>
      ) : null}
    </a>
  );
}

function dailyInWords({ attempt: { state, result, rank }, streak }: HomePage): string {
  if (state === "running") return t("home.daily_running");
  if (!result) return t(streak.current ? "home.daily_keep" : "home.daily_waits");
  const place = rank && t("home.daily_place", { place: ordinal(rank) });
  return t("home.daily_done", { result: dotted(score(result), place) });
}
