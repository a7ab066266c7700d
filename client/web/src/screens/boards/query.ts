/** All of a board's state is in its link, under the names that the API uses. */

import { address, navigate } from "../../browser/router";
import type { BoardName } from "./Entries";

export type Query = Partial<
  Record<"period" | "difficulty" | "undo" | "draw" | "day" | "offset" | "around", string>
>;

export const FILTERS: Record<BoardName, (keyof Query)[]> = {
  wins: ["period"],
  fastest: ["period", "draw", "difficulty", "undo"],
  rating: [],
  daily: ["day"],
};

/** These parts of the link. Others, such as a chat app's additions, are not passed on. */
export function inLink(names: (keyof Query)[]): Query {
  const { searchParams } = address.value;
  return Object.fromEntries(names.map((name) => [name, searchParams.get(name) ?? ""]));
}

export function withQuery(path: string, query: Record<string, string>): string {
  const text = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value)));
  return text ? `${path}?${text}` : path;
}

/** Show the board from its top, or from the `offset` or `around` in the change. */
export function show(board: BoardName, change: Query): void {
  navigate(withQuery(`/boards/${board}`, { ...inLink(FILTERS[board]), ...change }));
}
