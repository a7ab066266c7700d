import { Named } from "../../ui/Name";
import { Page } from "../../ui/Page";
import { Missing, Section } from "../../ui/sections";
import type { MatchPage as Match } from "../../wire/api";
import { useLive } from "../../wire/useLive";
import { date } from "../../words/format";
import { t } from "../../words/wording";
import { EvenedRace } from "./EvenedRace";
import { Podium } from "./Podium";
import { StandingsPanel } from "./StandingsPanel";

export default function MatchPage({ id }: { id: string }) {
  const { reply: match, fault, reload } = useLive<Match>(`/api/matches/${encodeURIComponent(id)}`);
  if (!match) return <Missing fault={fault} reload={reload} />;
  const title = `${t("matches.title")} · ${date(match.started_at)}`;
  return (
    <Page title={title}>
      {match.ended ? <Podium match={match} /> : <h1>{t("matches.title")}</h1>}
      <div class="columns">
        <StandingsPanel match={match}>
          <p class="soft small">{t("matches.how_points")}</p>
        </StandingsPanel>
        <Section title={title} empty={!match.races.length && t("matches.no_results")}>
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
          {match.handicaps && (
            <p class="soft small">
              {t("room.even_out_how")} {t("matches.how_score")}
            </p>
          )}
        </Section>
      </div>
    </Page>
  );
}

function Winner({ match, race }: { match: Match; race: number }) {
  const winners = match.standings.filter(({ scores }) => scores[race]?.place === 1);
  const [winner] = winners;
  if (!winner) return t("room.no_winner");
  if (winners.length > 1) return t("room.tie", { count: winners.length });
  return <Named text={t("matches.race_winner")} label={winner.label} />;
}
