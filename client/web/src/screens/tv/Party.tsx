/** A party shows its teams and the leading few, so that nobody is seen to be last. */

import "./party.css";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { LEADING_FEW, leadingFew } from "../../game/party";
import { sound } from "../../ui/sound";
import { Team, teamName, teamPoints } from "../../ui/Team";
import type { MatchPage } from "../../wire/api";
import type { RaceState, RoomState } from "../../wire/messages";
import { t } from "../../words/wording";
import { championInWords, teamsInWords } from "../matches/words";
import type { LiveRacer } from "../room/race/ranking";
import { Board, nameWidth, Place, type Row } from "./Board";
import type { Feed } from "./feed";
import { Header } from "./Header";
import { NextUp } from "./NextUp";
import { Snow } from "./Snow";

export function isParty({ match }: RoomState, race: RaceState): boolean {
  return race.unranked === "party" || Boolean(match?.teams);
}

const numbered = (count?: number | null) => Array.from({ length: count ?? 0 }, (_, n) => n + 1);

/** The lobby's list, with a column for each team. */
export function Rosters({ count, rows }: { count: number; rows: Row[] }) {
  const teams = numbered(count).map((team) => rows.filter((row) => row.team === team));
  const longest = Math.max(4, ...teams.map(({ length }) => length));
  return (
    <div class="tv-rosters" style={{ "--teams": count }}>
      {teams.map((players, index) => (
        <section key={index} data-team={index + 1}>
          <h2>
            <Team team={index + 1} />
          </h2>
          <Board
            rows={players.map((row) => ({ ...row, team: null }))}
            label={teamName(index + 1)}
            width={80 / count}
            height={41}
            rowWidth={1.6}
            names={nameWidth(rows, rows.length > 40 ? 11 : 17)}
            rowHeight={1.4}
            largest={3}
            spaceFor={longest}
          />
        </section>
      ))}
    </div>
  );
}

/** While a race runs: how far each team has come, on average. */
export function TeamsRacing({ room, racers }: { room: RoomState; racers: LiveRacer[] }) {
  const teamOf = new Map(room.members.map(({ player, team }) => [player, team]));
  const bars = numbered(room.match?.teams).map((team) => {
    const own = racers.filter(({ player }) => teamOf.get(player) === team);
    const mean = (of: "done" | "mostUp") =>
      own.reduce((sum, racer) => sum + racer[of], 0) / (own.length || 1);
    const note = t("tv.cards_each", { count: Math.round(mean("mostUp")) });
    return { team, share: mean("done"), note };
  });
  return <TeamBars bars={bars} />;
}

interface Props {
  feed: Feed;
  room: RoomState;
  /** Once it has come. */
  table?: MatchPage;
  /** Of the race that has ended. */
  above: string;
  verdict: string;
}

/** Between a party's races, and after the last. */
export function PartyStandings({ feed, room, table, above, verdict }: Props) {
  const hasEnded = Boolean(table?.ended);
  useEffect(() => {
    if (hasEnded) sound("win");
  }, [hasEnded]);
  const most = table?.teams[0]?.points || 1;
  const bars = (table?.teams ?? []).map(({ team, rank, points }) => ({
    team,
    place: points ? rank : null,
    share: points / most,
    figure: teamPoints(points),
    note: t("tv.points_each"),
  }));
  const leaders = leadingFew(table?.standings ?? []).map(
    (line): Row => ({ ...line, place: line.rank, figure: line.points }),
  );
  return (
    <>
      {hasEnded && <Snow />}
      <Header feed={feed} above={above}>
        <h1>{(table && standingInWords(table)) || verdict}</h1>
      </Header>
      <div class="tv-field">
        <TeamBars bars={bars} />
        <Board
          rows={leaders}
          label={t("tv.leading_few")}
          width={54}
          height={46}
          rowWidth={6.5}
          rowHeight={2}
          spaceFor={LEADING_FEW}
        />
      </div>
      <NextUp room={room} />
    </>
  );
}

function standingInWords(table: MatchPage): string {
  return teamsInWords(table) || (table.ended ? championInWords(table) : "");
}

interface Bar {
  team: number;
  share: number;
  note: string;
  place?: number | null;
  figure?: ComponentChildren;
}

function TeamBars({ bars }: { bars: Bar[] }) {
  if (!bars.length) return null;
  return (
    <ol class="tv-teams" style={{ "--teams": bars.length }} aria-label={t("tv.teams")}>
      {bars.map(({ team, share, note, place, figure }) => (
        <li key={team} data-team={team} style={{ "--done": share }}>
          <h2>
            {place === 1 && <Place place={place} />}
            <Team team={team} />
          </h2>
          <span class="tv-team-bar" />
          <p>
            <b class="figure">{figure}</b> {note}
          </p>
        </li>
      ))}
    </ol>
  );
}
