/** In a party, nobody is seen to be last. */

import type { RaceState } from "../wire/messages";

export const isParty = (race?: Pick<RaceState, "unranked"> | null) => race?.unranked === "party";

export const LEADING_FEW = 5;

/** Never more than the better half, however few they are. */
export function leadingFew<Row>(ranked: Row[], most = LEADING_FEW): Row[] {
  return ranked.slice(0, Math.min(most, Math.ceil(ranked.length / 2)));
}

/** The leading few, and the player's own row, which has a place only among them. */
export function leadersAndMe<Row extends { place: number | null }>(
  ranked: Row[],
  isMine: (row: Row) => boolean,
  most = LEADING_FEW,
): Row[] {
  const leaders = leadingFew(ranked, most);
  const mine = ranked.slice(leaders.length).filter(isMine);
  return [...leaders, ...mine.map((row) => ({ ...row, place: null }))];
}
