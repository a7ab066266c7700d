import {
  circumstances,
  decidedByCredit,
  dotted,
  score,
  unrankedInWords,
} from "../../game/runWords";
import { Icon } from "../../ui/Icon";
import type { MatchPage } from "../../wire/api";
import type { RaceState, RoomState } from "../../wire/messages";
import { t } from "../../words/wording";
import { Bar, HowBarsWork } from "../matches/Bars";
import { Changes } from "../matches/Standings";
import { decidedByBonus, type Placed } from "../room/results/placed";
import { Board, type Row } from "./Board";
import type { Feed } from "./feed";
import { Header } from "./Header";
import { NextUp } from "./NextUp";
import { verdict, whichRace } from "./words";

/** In a larger field, the race's side shows only its best, and the points get the space. */
const FEW = 10;
const BEST_OF_A_CROWD = 6;
/** Past this many, a row has room for the points alone. */
const MOST_WITH_GAINS = 30;

interface Props {
  feed: Feed;
  room: RoomState;
  race: RaceState;
  results: Placed[];
  /** Of the room's match, once it has come. */
  table?: MatchPage;
}

/** The race that has ended, beside the points of the whole evening. */
export function Standings({ feed, room, race, results, table }: Props) {
  // A match that was ended before its first race did has no table.
  const inMatch = Boolean(room.match?.races.length);
  const points = inMatch ? (table ? matchRows(room, table) : []) : pointRows(room);
  const isCrowd = Math.max(points.length, results.length) > FEW;
  const shown = isCrowd ? results.slice(0, BEST_OF_A_CROWD) : results;
  const evened = table?.handicaps && table.races.includes(race.id) ? table : undefined;
  const legend = decidedByBonus(results) || decidedByCredit(results);
  return (
    <>
      <Header
        feed={feed}
        above={whichRace(room, race) || (race.unranked && unrankedInWords(race.unranked))}
      >
        <h1>{results.length ? verdict(results) : t("room.results")}</h1>
      </Header>
      <div class={isCrowd ? "tv-standings crowded" : "tv-standings"}>
        <section>
          <h2>{t("room.this_race")}</h2>
          <Board
            rows={evened ? barRows(evened, race, shown) : resultRows(race, shown, isCrowd)}
            label={t("room.results")}
            width={isCrowd ? 30 : 56}
            height={44}
            rowWidth={isCrowd ? 4.5 : 9}
            rowHeight={2.1}
            largest={4.5}
            fills
          />
        </section>
        <section>
          <h2>{t("room.running_table")}</h2>
          <Board
            rows={points}
            label={t("room.running_table")}
            width={isCrowd ? 82 : 56}
            height={44}
            rowWidth={isCrowd ? (inMatch && points.length <= MOST_WITH_GAINS ? 7.3 : 4.8) : 9}
            rowHeight={isCrowd ? 1.36 : 2.1}
            largest={4.5}
            fills
          />
        </section>
      </div>
      {legend ? (
        <p class="tv-legend soft">{legend}</p>
      ) : (
        evened && (
          <div class="tv-legend">
            <HowBarsWork />
          </div>
        )
      )}
      <NextUp room={room} />
    </>
  );
}

function resultRows({ seats }: RaceState, results: Placed[], isCrowd: boolean): Row[] {
  const opens = seats.map(({ opens_at }) => opens_at);
  if (isCrowd) return results.map((result) => ({ ...result, note: score(result) }));
  return results.map((result) => ({
    ...result,
    figure: score(result),
    note: dotted(
      // With no `finish`, which would tell the room who gave up.
      ...circumstances({ ...result, hints: seats[result.seat]?.hints }, results, opens),
    ),
  }));
}

function barRows(match: MatchPage, { id }: RaceState, results: Placed[]): Row[] {
  const race = match.races.indexOf(id);
  return results.map((result) => {
    const own = match.standings.find(({ player }) => player === result.player)?.scores[race];
    return { ...result, note: own && <Bar match={match} race={race} own={own} /> };
  });
}

export function matchRows(room: RoomState, match: MatchPage, withGains = true): Row[] {
  const ready = new Set(room.members.filter((m) => m.wants_rematch).map((m) => m.player));
  const showsGains = withGains && match.standings.length <= MOST_WITH_GAINS;
  return match.standings.map((line) => ({
    ...line,
    place: line.rank,
    note: ready.has(line.player) && t("room.ready"),
    figure: (
      <>
        {showsGains && <Changes line={line} />}
        {line.points}
      </>
    ),
  }));
}

function pointRows(room: RoomState): Row[] {
  const racers = room.members
    .filter(({ role, points }) => role === "racer" || points)
    .sort((a, b) => b.points - a.points);
  return racers.map((member) => ({
    ...member,
    place: racers.findIndex(({ points }) => points === member.points) + 1,
    marks: member.away ? "away" : "",
    note: member.away ? t("room.away") : member.wants_rematch && t("room.ready"),
    figure: (
      <>
        {member.wants_rematch && <Icon name="check" />}
        {racers.length > FEW ? member.points : t("room.points", { count: member.points })}
      </>
    ),
  }));
}
