import "./players.css";
import { counts, dotted, rulesOf, score } from "../../game/runWords";
import { Button } from "../../ui/Button";
import { Chart, levelsFor } from "../../ui/Chart";
import { isolated } from "../../ui/Name";
import { Page } from "../../ui/Page";
import { Avatar } from "../../ui/Racer";
import { Figures, Folded, Missing, Section } from "../../ui/sections";
import { useShortList } from "../../ui/useShortList";
import type { PlayerPage as Player, Rival, Stats } from "../../wire/api";
import { useApi } from "../../wire/http";
import { isMe } from "../../wire/me";
import { date } from "../../words/format";
import { t } from "../../words/wording";
import { Placing } from "../boards/Placing";
import { PastMatches } from "../matches/PastMatches";
import { PastRaces } from "./PastRaces";
import { Statistics } from "./Statistics";
import { Badges, Titles } from "./Titles";

/** Round distances between the lines of the chart. */
const STEPS = [10, 25, 50, 100, 250, 500, 1000];

export default function PlayerPage({ id }: { id: string }) {
  const { reply: player, ...asking } = useApi<Player>(`/api/players/${id}`);
  const { reply: stats, ...askingStats } = useApi<Stats>(`/api/players/${id}/stats`);
  if (!player) return <Missing {...asking} />;
  if (!stats) return <Missing {...askingStats} />;
  return (
    <Page key={id} title={isolated(player.label)}>
      <header class="banner panel felt">
        <div class="portrait">
          <Avatar who={{ ...player, kind: player.bot ? "bot" : "person" }} />
          <h1>
            <bdi>{player.label}</bdi> {player.bot && <span class="tag">{t("room.bot")}</span>}
          </h1>
        </div>
        <Figures
          figures={[
            [t("statistics.games_played"), stats.played],
            [t("statistics.games_won"), stats.won],
            [t("boards.rating"), player.rating ?? "–"],
            [t("daily.streak"), player.streak.current],
          ]}
        />
      </header>
      <div class="columns">
        <PastRaces latest={player.past} path={`/api/players/${id}/races`} isMine={isMe(player)} />
        <div class="stack">
          <Folded>
            <Statistics stats={stats} />
            <BestTimes times={[...player.best_times, ...player.draw_one_times]} />
            <Rivals rivals={player.rivals} />
            <Ratings player={player} />
            <PastMatches matches={player.matches} />
            <Titles titles={player.titles} />
            <Badges badges={player.badges} />
          </Folded>
          {isMe(player) && (
            <Button icon="person" href="/me">
              {t("players.settings")}
            </Button>
          )}
        </div>
      </div>
    </Page>
  );
}

function Ratings({ player: { ratings, ranked_races, wins } }: { player: Player }) {
  const [first, last] = [ratings[0], ratings.at(-1)];
  if (!first || !last || first === last) return null;
  const values = ratings.map(({ rating }) => rating);
  const best = Math.max(...values);
  const [from, to] = [date(first.at), date(last.at)];
  // One step a race, because an evening's races would otherwise fall on a single spot.
  return (
    <Section title={t("players.rating_over_time")}>
      <Chart
        lines={[{ look: "accented", points: values.map((value, race) => [race, value]) }]}
        across={values.length - 1}
        levels={levelsFor(values, STEPS)}
        ends={[from, to]}
        inWords={t("players.rating_chart", {
          first: first.rating,
          last: last.rating,
          from,
          to,
          best,
        })}
      />
      <p class="soft small">{t("statistics.against_people", { count: ranked_races, wins })}</p>
    </Section>
  );
}

function BestTimes({ times }: { times: Player["best_times"] }) {
  if (!times.length) return null;
  return (
    <Section title={t("players.best_times")}>
      <ol class="link-rows">
        {times.map((best) => (
          <li key={best.race}>
            <a href={`/races/${best.race}?seat=${best.seat}`}>
              <b>{rulesOf(best.rules)}</b>
              <b class="figure">{score(best)}</b>
              <span class="soft">{dotted(...counts(best))}</span>
            </a>
          </li>
        ))}
      </ol>
    </Section>
  );
}

function Rivals({ rivals }: { rivals: Rival[] }) {
  const { shown, more } = useShortList(rivals, isMe);
  if (!rivals.length) return null;
  return (
    <Section title={t("players.rivals")}>
      <ol class="placings standings">
        {shown.map(({ ahead, behind, level, ...rival }) => (
          <Placing
            key={rival.player}
            who={rival}
            score={`${ahead}–${behind}`}
            note={t("players.score", { ahead, behind, level })}
          />
        ))}
      </ol>
      {more}
    </Section>
  );
}
