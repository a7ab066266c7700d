import { leadersAndMe } from "../../game/party";
import { Named } from "../../ui/Name";
import { Page } from "../../ui/Page";
import { Ranking } from "../../ui/Ranking";
import { Missing, Section } from "../../ui/sections";
import type { MatchPage as Match } from "../../wire/api";
import { isMe } from "../../wire/me";
import { useLive } from "../../wire/useLive";
import { date } from "../../words/format";
import { t } from "../../words/wording";
import { Bar, HowBarsWork } from "./Bars";
import { Podium } from "./Podium";
import Standings from "./Standings";
import { championInWords, hasPodium, progressInWords, STEPS, teamsInWords } from "./words";

export default function MatchPage({ id }: { id: string }) {
  const { reply: match, fault, reload } = useLive<Match>(`/api/matches/${encodeURIComponent(id)}`);
  if (!match) return <Missing fault={fault} reload={reload} />;
  const title = `${t("matches.title")} · ${date(match.started_at)}`;
  const isAllOnPodium = hasPodium(match) && match.standings.length <= STEPS;
  return (
    <Page title={title}>
      {!hasPodium(match) && <h1>{headline(match)}</h1>}
      <div class="columns">
        <div class="stack">
          {hasPodium(match) && <Podium match={match} />}
          {!isAllOnPodium && (
            <Section title={match.ended ? t("room.standings") : progressInWords(match)}>
              <Standings match={match} />
            </Section>
          )}
          <p class="soft small">
            {t("matches.how_points")} {match.teams.length > 0 && t("matches.how_teams")}
          </p>
        </div>
        <Section title={title} empty={!match.races.length && t("matches.no_results")}>
          {match.handicaps && <HowBarsWork />}
          <ol class="link-rows">
            {match.races.map((race, index) => (
              <li key={race}>
                <a href={`/races/${race}`}>
                  <b>
                    {t("matches.race", { number: index + 1 })} ·{" "}
                    <Winner match={match} race={index} />
                  </b>
                  <span class="soft">{t("matches.watch_replay")}</span>
                </a>
                {match.handicaps && <EvenedRace match={match} race={index} />}
              </li>
            ))}
          </ol>
        </Section>
      </div>
    </Page>
  );
}

function headline(match: Match): string {
  return teamsInWords(match) || (match.ended ? championInWords(match, isMe) : t("matches.title"));
}

function Winner({ match, race }: { match: Match; race: number }) {
  const winners = match.standings.filter(({ scores }) => scores[race]?.place === 1);
  const [winner] = winners;
  if (!winner) return t("room.no_winner");
  if (winners.length > 1) return t("room.tie", { count: winners.length });
  return <Named text={t("players.won_by")} label={winner.label} />;
}

function EvenedRace({ match, race }: { match: Match; race: number }) {
  const rows = match.standings
    .flatMap((line) => {
      const own = line.scores[race];
      if (!own) return [];
      const note = <Bar match={match} race={race} own={own} />;
      return { ...line, place: own.place, score: t("room.points", { count: own.points }), note };
    })
    .sort((a, b) => (a.place ?? Number.MAX_VALUE) - (b.place ?? Number.MAX_VALUE));
  return (
    <div class="evened">
      <Ranking rows={match.party ? leadersAndMe(rows, isMe, STEPS) : rows} />
    </div>
  );
}
