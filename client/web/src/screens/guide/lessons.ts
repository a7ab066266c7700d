/** The guided game: a deal that is stacked to show one rule at a time, and the way through it. */

import { DRAW, EACH_COLUMN, FOUNDATION, type Move, moveOf } from "../../game/rules/notation";
import type { View } from "../../game/rules/view";

/** While a lesson lasts, the table offers hardly any other move than the lesson's own. */
export const DECK = [
  "AH",
  "8D 2H",
  "7D 6H AS",
  "6C 2D KS 7S",
  "7C 3C 2C AC 3D",
  "6S 5S 4S 3S 2S 4D",
  "6D 5C 4C 5H 4H 3H 5D",
  "TC 8C QH AD 9C 8H 7H KD 9S KC 9D TS JC JH JD TD JS KH QS QD TH QC 9H 8S",
].flatMap((pile) => pile.split(" "));

/** Each lesson and its moves. The last has none: there the player chooses. */
const MOVES_OF = {
  foundations: "AH>F",
  suits: "2H>F",
  hidden: "AS>F",
  columns: "6H>4",
  runs: "7S>2",
  kings: "KS>1",
  stock: "d",
  waste: "QH>1",
  passes: "d d d d d d d d",
  second_pass: "d AD>F",
  alone: "",
};

export type Lesson = keyof typeof MOVES_OF;
export const LESSONS = Object.keys(MOVES_OF) as Lesson[];

const SCRIPT = LESSONS.flatMap((lesson) =>
  (MOVES_OF[lesson].match(/\S+/g) ?? []).map((move) => ({ lesson, move })),
);
/** Enough to finish one pass through the stock and make another. */
const MOST_IDLE_DRAWS = 18;

export function lessonAt(view: View): Lesson {
  return SCRIPT[view.record.length]?.lesson ?? "alone";
}

/** The lesson's move. After the lessons: a card up, best one that turns another, or a draw. */
export function nextMove(view: View): Move {
  const scripted = SCRIPT[view.record.length];
  if (scripted) return scripted.move;
  const turning = EACH_COLUMN.filter((column) => view.hidden[column]);
  const piles = [...turning.map((column) => view.column(column)), ...view.columns, view.waste];
  const moves = piles.flatMap((pile) => {
    const card = view.face(pile.at(-1));
    return card ? moveOf(card, FOUNDATION) : [];
  });
  return moves.find((move) => !view.faultIn(move)) ?? DRAW;
}

/** Whether `nextMove` alone wins from here. The view must hold the deck. */
export function leadsToWin(from: View): boolean {
  const view = from.copy();
  for (let idle = 0; !view.won && idle < MOST_IDLE_DRAWS; ) {
    const move = nextMove(view);
    if (view.play(move)) return false;
    idle = move === DRAW ? idle + 1 : 0;
  }
  return view.won;
}
