import { useEffect } from "preact/hooks";
import { dotted } from "../../game/runWords";
import { Button } from "../../ui/Button";
import { isolated } from "../../ui/Name";
import { Section } from "../../ui/sections";
import { useShortList } from "../../ui/useShortList";
import type { GroupPage, SeasonList, SeasonPage, SeasonSummary } from "../../wire/api";
import { isMe } from "../../wire/me";
import { isFinal, useLive } from "../../wire/useLive";
import { daysInWords } from "../../words/days";
import { t } from "../../words/wording";
import { Standings } from "./SeasonStandings";
import { StartSeason } from "./StartSeason";
import { championsInWords, stateInWords } from "./seasonWords";
import { type GroupProps, TOP } from "./WithGroup";

const LIST_EVERY_MS = 30_000;

/** A group's seasons that are on or to come, soonest first, and its roll of honour. */
export function useSeasons(path: string) {
  const { reply, fault, reload } = useLive<SeasonList>(`${path}/seasons`, LIST_EVERY_MS);
  const seasons = reply?.seasons ?? [];
  return {
    current: seasons.filter(({ ended }) => !ended).reverse(),
    ended: seasons.filter(({ ended }) => ended),
    isKnown: Boolean(reply || fault),
    reload,
  };
}

export function CurrentSeason(props: GroupProps & { season: SeasonSummary; onEnd(): void }) {
  const { group, path, season, onEnd } = props;
  const { reply: page, fault } = useLive<SeasonPage>(`${path}/seasons/${season.id}`);
  const isOver = page?.ended || isFinal(fault);
  useEffect(() => {
    if (isOver) onEnd();
  }, [isOver]);
  const top = page?.standings.filter((line, n) => n < TOP || isMe(line)) ?? [];
  return (
    <Section title={isolated(season.name)}>
      <p class="soft small">
        {dotted(daysInWords(season.first_day, season.last_day), stateInWords(season, group.today))}
      </p>
      {top.length > 0 && <Standings lines={top} />}
      <Button look="quiet compact" icon="board" href={`/g/${group.id}/seasons/${season.id}`}>
        {t("seasons.whole")}
      </Button>
    </Section>
  );
}

/** Those that are on or to come, and the owner's way to start another. */
export function Seasons({ seasons, ...props }: GroupProps & { seasons: SeasonSummary[] }) {
  return (
    <Section title={t("seasons.title")}>
      {seasons.length ? (
        <SeasonLinks group={props.group} seasons={seasons} />
      ) : (
        <p class="soft">{t("seasons.pitch")}</p>
      )}
      {props.group.is_owner && <StartSeason {...props} />}
    </Section>
  );
}

/** One that has ended is headed by its champions. */
export function SeasonLinks({ group, seasons }: { group: GroupPage; seasons: SeasonSummary[] }) {
  const { shown, more } = useShortList(seasons, () => false, TOP);
  return (
    <>
      <ol class="link-rows">
        {shown.map(({ id, name, first_day, last_day, ended, champions }) => (
          <li key={id}>
            <a href={`/g/${group.id}/seasons/${id}`}>
              <b>{ended ? championsInWords(champions) : isolated(name)}</b>
              <b class="figure">
                {champions[0] && t("room.points", { count: champions[0].points })}
              </b>
              <span class="soft">
                {dotted(ended && isolated(name), daysInWords(first_day, last_day))}
              </span>
            </a>
          </li>
        ))}
      </ol>
      {more}
    </>
  );
}
