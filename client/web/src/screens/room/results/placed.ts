import { decidedByCredit } from "../../../game/runWords";
import type { MatchPage } from "../../../wire/api";
import type { RaceState, Result, RoomState, SeatState } from "../../../wire/messages";
import { t } from "../../../words/wording";

export interface Ended {
  room: RoomState;
  race: RaceState;
}

export interface Placed extends Result {
  firstByBonus?: boolean;
}

/**
 * A race's results in the places that its match gives, so that every screen has the same winner.
 * There are none while a bonus or a removal may still change them.
 */
export function placed(
  { match, removed }: RoomState,
  { id, results }: RaceState,
  table?: MatchPage,
): Placed[] {
  const number = match?.races.indexOf(id) ?? -1;
  if (!results || number < 0) return results ?? [];
  if (!table) {
    const mayChange = match?.handicaps || results.some(({ player }) => removed.includes(player));
    return mayChange ? [] : results;
  }
  return results
    .map((result) => {
      const own = table.standings.find(({ player }) => player === result.player)?.scores[number];
      const { place = null, plain_place } = own ?? {};
      return {
        ...result,
        place,
        first_by_credit: result.first_by_credit && place === 1,
        firstByBonus: place === 1 && plain_place !== 1,
      };
    })
    .sort((a, b) => (a.place ?? Number.MAX_VALUE) - (b.place ?? Number.MAX_VALUE));
}

export function decidedByBonus(results: Placed[]): string {
  return results.some(({ firstByBonus }) => firstByBonus) ? t("matches.bonus_decided") : "";
}

/** Why the places are not what a player saw happen, or else nothing. */
export function whyTheseWon(results: Placed[], seats: SeatState[]): string {
  const playedOut = wasOvertakenLater(results, seats) ? t("room.played_out") : "";
  return decidedByCredit(results) || playedOut;
}

/** Bots and ghosts are not waited for, so one can beat a person with cards that nobody saw go up. */
function wasOvertakenLater(results: Result[], seats: SeatState[]): boolean {
  const isPerson = ({ kind }: Result | SeatState) => kind === "person";
  const lastDone = Math.max(
    ...seats.filter(isPerson).map(({ finish_ms }) => finish_ms ?? Infinity),
  );
  return results.some(
    (result, index) =>
      !isPerson(result) && (result.time_ms ?? 0) > lastDone && results.slice(index).some(isPerson),
  );
}
