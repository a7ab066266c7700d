/** A few deals of every kind, fetched while the server is there. */

import { effect } from "@preact/signals";
import { isUninvited } from "../../browser/invitation";
import { difficulty, draw } from "../../browser/preferences";
import { later } from "../../browser/timeout";
import type { HeldDeal, Stock } from "../../wire/api";
import { api } from "../../wire/http";
import { isBanned } from "../../wire/me";
import { isReachable } from "../../wire/reach";
import { type Shelf, stock } from "./kept";

export type Wish = Pick<HeldDeal, "difficulty" | "draw">;

const KEPT = { ofTheChosen: 10, ofEachOther: 3 };
const AGAIN_MS = 30_000;

export const chosen = (): Wish => ({ difficulty: difficulty.value, draw: draw.value });

const nameOf = (wish: Wish) => `${wish.difficulty}/${wish.draw}`;
export const isChosen = (wish: Wish, choice = chosen()) => nameOf(wish) === nameOf(choice);
const shelfOf = (wish: Wish): Shelf => stock.now()[nameOf(wish)] ?? { deals: [] };
const put = (wish: Wish, shelf: Shelf) => stock.set({ ...stock.now(), [nameOf(wish)]: shelf });

/** Every kind of deal, with those most like the wish first. */
function nearest(wish: Wish): Wish[] {
  const grades = [...new Set([wish.difficulty, "medium", "easy", "hard"] as const)];
  const draws = [...new Set([wish.draw, 3, 1] as const)];
  return draws.flatMap((draw) => grades.map((difficulty) => ({ difficulty, draw })));
}

export const isInStock = (wish: Wish) => shelfOf(wish).deals.length > 0;

/** The deal that comes nearest to the wish. */
export function take(wish: Wish): HeldDeal | undefined {
  const found = nearest(wish).find(isInStock);
  if (!found) return;
  const { deals, last } = shelfOf(found);
  put(found, { deals: deals.slice(1), last });
  return deals[0];
}

const fetching = new Map<string, Promise<void>>();

/** One request at a time for each kind, or two would bring the same cards. */
export function fetchDeals(wish: Wish, count: number): Promise<void> {
  const name = nameOf(wish);
  const work = fetching.get(name) ?? ask(wish, count).finally(() => fetching.delete(name));
  fetching.set(name, work);
  return work;
}

async function ask(wish: Wish, count: number): Promise<void> {
  const after = shelfOf(wish).last;
  const { deals, last } = await api<Stock>("/api/practice/stock", "POST", {
    ...wish,
    count,
    after,
  });
  const shelf = shelfOf(wish);
  // Unless another tab has been quicker.
  if (shelf.last === after) put(wish, { deals: [...shelf.deals, ...deals], last });
}

function lacking(wish: Wish): number {
  return (isChosen(wish) ? KEPT.ofTheChosen : KEPT.ofEachOther) - shelfOf(wish).deals.length;
}

let isRefilling = false;

async function refill(): Promise<void> {
  if (isRefilling || !isReachable.peek() || isUninvited.peek() || isBanned.peek()) return;
  const short = nearest(chosen()).filter((wish) => lacking(wish) > 0);
  // A visit may be short, and a hard deal slow to find: a few of the chosen, then one of each.
  const isUrgent = (wish: Wish) =>
    shelfOf(wish).deals.length < (isChosen(wish) ? KEPT.ofEachOther : 1);
  const next = short.find(isUrgent) ?? short[0];
  if (!next) return;
  isRefilling = true;
  const pause = await fetchDeals(next, lacking(next)).then(
    () => 0,
    () => AGAIN_MS,
  );
  isRefilling = false;
  later(pause, refill);
}

effect(() => {
  void [stock.signal.value, chosen(), isReachable.value, isUninvited.value];
  return later(0, refill);
});
