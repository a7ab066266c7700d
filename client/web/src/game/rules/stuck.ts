/**
 * The "no useful moves left" notice: the port of kabal_protocol/tips/stuck.py, which explains it.
 *
 * The search ignores which of two twins (same rank, same colour) a card lies on. A layout is
 * then just the foundations' heights and the cards at which the runs start.
 */

import {
  type Card,
  COLUMNS,
  EACH_COLUMN,
  isRed,
  KING,
  RANKS,
  rankOf,
  SUITS,
  suitOf,
} from "./notation";
import type { Pile, View } from "./view";

interface Layout {
  heights: number[];
  /** The first face-up card of each column. */
  heads: Card[];
}

/** For each kind of card, how many lie in the columns with nothing on them. */
type Places = Map<number, number>;

/** Whether only pointless moves remain. Never while there is a card left to see. */
export function isStuck(view: View): boolean {
  const runs = EACH_COLUMN.map((column) => view.faceUp(column));
  const faceUp = [...runs, ...view.foundations].flat();
  if (view.won || [...faceUp, ...view.stock, ...view.waste].some((slot) => !view.face(slot))) {
    return false;
  }

  const cards = (slots: Pile) => slots.flatMap((slot) => view.face(slot) ?? []);
  const inPlay = cards(faceUp);
  const drawable = cards(drawableSlots(view));
  const covering = cards(runs.flatMap((run, n) => (view.hidden[n] ? run.slice(0, 1) : [])));
  const start: Layout = {
    heights: view.foundations.map((pile) => pile.length),
    heads: cards(runs.flatMap((run) => run.slice(0, 1))),
  };
  // A Map's iteration reaches what is added to it on the way, and visits each key once.
  const layouts = new Map([[nameOf(start), start]]);
  for (const layout of layouts.values()) {
    const { heights, heads } = layout;
    if (heights.reduce((sum, height) => sum + height) > view.cardsUp) return false;
    if (covering.some((card) => !heads.includes(card))) return false;
    const places = placesIn(layout, inPlay);
    const isNextUp = (card: Card) => rankOf(card) - 1 === heights[suitOf(card)];
    if (drawable.some((card) => isNextUp(card) || canLand(card, layout, places))) return false;
    for (const after of steps(layout, places, inPlay)) layouts.set(nameOf(after), after);
    // A King that moves is still the head of a run, so no step shows it.
    if (heads.length < COLUMNS && covering.some((card) => rankOf(card) === KING)) return false;
  }
  return true;
}

const nameOf = ({ heights, heads }: Layout) => `${heights} ${[...heads].sort()}`;

/** The slots that drawing alone brings to the top of the waste, in this pass or the next. */
function drawableSlots({ stock, waste, rules }: View): Pile {
  const order = [...waste, ...[...stock].reverse()];
  return order.filter((_, index) => {
    const count = index + 1;
    const thisPass = count >= waste.length && (count - waste.length) % rules.draw === 0;
    return thisPass || count % rules.draw === 0 || count === order.length;
  });
}

/** A number that a card shares with its twin only. */
const kindOf = (card: Card) => 2 * rankOf(card) + Number(isRed(card));
const kindOfParent = (card: Card) => 2 * (rankOf(card) + 1) + Number(!isRed(card));

function placesIn({ heights, heads }: Layout, inPlay: Card[]): Places {
  const places: Places = new Map();
  const add = (kind: number, change: number) => places.set(kind, (places.get(kind) ?? 0) + change);
  for (const card of inPlay) {
    if (rankOf(card) <= (heights[suitOf(card)] ?? 0)) continue;
    add(kindOf(card), 1);
    if (!heads.includes(card)) add(kindOfParent(card), -1);
  }
  return places;
}

const isFree = (places: Places, kind: number) => (places.get(kind) ?? 0) > 0;

function canLand(card: Card, { heads }: Layout, places: Places): boolean {
  return rankOf(card) === KING ? heads.length < COLUMNS : isFree(places, kindOfParent(card));
}

/** The layouts after a whole run moves, a card goes up or a card comes down. */
function* steps(layout: Layout, places: Places, inPlay: Card[]): Iterable<Layout> {
  const { heights, heads } = layout;
  const without = (card: Card) => heads.filter((head) => head !== card);
  for (const head of heads) {
    if (rankOf(head) !== KING && canLand(head, layout, places)) {
      yield { heights, heads: without(head) };
    }
  }
  for (const [suit, height] of heights.entries()) {
    const changed = (by: number) => heights.map((old, n) => (n === suit ? old + by : old));
    const next = `${RANKS[height]}${SUITS[suit]}`;
    if (height < KING && inPlay.includes(next) && isFree(places, kindOf(next))) {
      yield { heights: changed(1), heads: without(next) };
    }
    const top = `${RANKS[height - 1]}${SUITS[suit]}`;
    if (height > 0 && canLand(top, layout, places)) {
      yield { heights: changed(-1), heads: height === KING ? [...without(top), top] : heads };
    }
  }
}
