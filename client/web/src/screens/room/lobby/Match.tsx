/** A room's match: the host's choice of one, and the parts that are fetched when first needed. */

import { useSecondsSince } from "../../../wire/clock";
import type { MatchChoice, RoomState } from "../../../wire/messages";
import { useWanted } from "./useWanted";

const SOON_SECONDS = 15 * 60;

/** What each choice sets up. The server adds a party's rules and teams. */
export const FORMATS = {
  race: null,
  match: { races: 3, handicaps: false, teams: null, party: false },
  party: { races: 3, handicaps: false, teams: 2, party: true },
} satisfies Record<string, MatchChoice | null>;

export const formatOf = (match: MatchChoice | null): keyof typeof FORMATS =>
  match ? (match.party ? "party" : "match") : "race";

export const isUnderWay = ({ match }: RoomState) => Boolean(match && !match.ended);

/** In such a match, the host cannot change the setup or give help. */
export const isScheduled = ({ match }: RoomState) => Boolean(match?.scheduled && !match.ended);

/** The match that the next race belongs to, if any. */
export function matchAhead({ match, next_match }: RoomState): MatchChoice | null {
  return match && !match.ended ? { ...match, races: match.of } : next_match;
}

/** The planned match, once it is so near that it is what the room is waiting for. */
export function usePlannedNext(room: RoomState) {
  const left = -useSecondsSince(room.upcoming?.starts_at ?? 0);
  return left < SOON_SECONDS && !isUnderWay(room) ? room.upcoming : null;
}

export function useNextMatch({ next_match }: RoomState) {
  const [{ match }, change] = useWanted({ match: next_match }, (all) => ({
    type: "choose_match",
    ...all,
  }));
  return [match, (match: MatchChoice | null) => change({ match })] as const;
}
