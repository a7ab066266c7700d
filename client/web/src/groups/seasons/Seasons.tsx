import { useEffect } from "preact/hooks";
import { daysInWords } from "../../days";
import { Button } from "../../frame/Button";
import { isolated } from "../../frame/Name";
import { Section } from "../../frame/sections";
import { useShortList } from "../../frame/useShortList";
import { dotted } from "../../runWords";
import { isMe } from "../../session/state";
import type { SeasonList, SeasonPage, SeasonSummary } from "../../wire/api";
import { useApi } from "../../wire/http";
import { useLive } from "../../wire/useLive";
import { t } from "../../wording";
import type { GroupProps } from "../parts";
import { Standings } from "./Standings";
import { StartSeason } from "./StartSeason";
import { championsInWords, stateInWords } from "./words";

const TOP = 3;

/** On a group's page: the seasons that are on or to come, and the roll of honour. */
export function Seasons(props: GroupProps) {
  const { group, path } = props;
  const { reply, fault, reload } = useApi<SeasonList>(`${path}/seasons`);
  // The list changes little, so it is not kept live: only a new day or a fault asks again.
  useEffect(() => {
    if (reply || fault) reload();
  }, [group.today, fault && group]);
  if (!reply) return null;
  const current = reply.seasons.filter(({ ended }) => !ended).reverse();
  return (
    <>
      {current.map((season) => (
        <Current key={season.id} {...props} season={season} onEnd={reload} />
      ))}
      {!current.length && group.is_owner && <StartSeason {...props} />}
      <RollOfHonour group={group.id} seasons={reply.seasons.filter(({ ended }) => ended)} />
    </>
  );
}

function Current(props: GroupProps & { season: SeasonSummary; onEnd(): void }) {
  const { group, path, season, onEnd } = props;
  const { reply: page } = useLive<SeasonPage>(`${path}/seasons/${season.id}`);
  useEffect(() => {
    if (page?.ended) onEnd();
  }, [page?.ended]);
  const top = page?.standings.filter((line, n) => line.points && (n < TOP || isMe(line))) ?? [];
  return (
    <Section title={isolated(season.name)}>
      <p class="soft small">
        {dotted(daysInWords(season.first_day, season.last_day), stateInWords(season, group.today))}
      </p>
      {top.length > 0 && <Standings lines={top} />}
      <Button look="compact" icon="board" href={`/g/${group.id}/seasons/${season.id}`}>
        {t("seasons.whole")}
      </Button>
    </Section>
  );
}

function RollOfHonour({ group, seasons }: { group: string; seasons: SeasonSummary[] }) {
  const { shown, more } = useShortList(seasons, () => false);
  if (!seasons.length) return null;
  return (
    <Section title={t("seasons.honours")}>
      <ol class="link-rows">
        {shown.map(({ id, name, first_day, last_day, champions }) => (
          <li key={id}>
            <a href={`/g/${group}/seasons/${id}`}>
              <b>{championsInWords(champions)}</b>
              <b class="figure">
                {champions[0] && t("room.points", { count: champions[0].points })}
              </b>
              <span class="soft">{dotted(isolated(name), daysInWords(first_day, last_day))}</span>
            </a>
          </li>
        ))}
      </ol>
      {more}
    </Section>
  );
}
