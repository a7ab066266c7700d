/** The guided game: a deal that is stacked to show one rule at a time, and the way through it. */

import {
  DECK_SIZE,
  DRAW,
  EACH_COLUMN,
  FOUNDATION,
  type Move,
  moveOf,
} from "../../game/rules/notation";
import type { View } from "../../game/rules/view";
import type { Draw } from "../../wire/messages";

/** While a lesson lasts, the table offers hardly any other move than the lesson's own. */
const COLUMNS = [
  "AH",
  "8D 2H",
  "7D 6H AS",
  "6C 2D KS 7S",
  "7C 3C 2C AC 3D",
  "6S 5S 4S 3S 2S 4D",
  "6D 5C 4C 5H 4H 3H 5D",
];
/** The first draw brings the Queen. */
const TOP_OF_STOCK: Record<Draw, string> = { 3: "TC 8C QH", 1: "QH TC 8C" };
const REST_OF_STOCK = "AD 9C 8H 7H KD 9S KC 9D TS JC JH JD TD JS KH QS QD TH QC 9H 8S";

export function deckFor(draw: Draw): string[] {
  return [...COLUMNS, TOP_OF_STOCK[draw], REST_OF_STOCK].flatMap((pile) => pile.split(" "));
}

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

const scriptOf = (moves: Record<Lesson, string>) =>
  LESSONS.flatMap((lesson) =>
    (moves[lesson].match(/\S+/g) ?? []).map((move) => ({ lesson, move })),
  );

const SCRIPTS = {
  3: scriptOf(MOVES_OF),
  // Every card comes on top in the first pass, so a second has nothing to teach.
  1: scriptOf({ ...MOVES_OF, passes: "d d d AD>F", second_pass: "" }),
};
const stepAt = (view: View) => SCRIPTS[view.rules.draw][view.record.length];

/** Enough to finish one pass through the stock and make another. */
const MOST_IDLE_DRAWS: Record<Draw, number> = { 3: 18, 1: 50 };

export function lessonAt(view: View): Lesson {
  return stepAt(view)?.lesson ?? "alone";
}

/** The lesson's move. After the lessons: a card up, best one that turns another, or a draw. */
export function nextMove(view: View): Move {
  const scripted = stepAt(view);
  if (scripted) return scripted.move;
  const turning = EACH_COLUMN.filter((column) => view.hidden[column]);
  // The game finishes by itself only when every card has been seen.
  if (!turning.length && view.cardsSeen().length < DECK_SIZE) return DRAW;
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
  for (let idle = 0; !view.won && idle < MOST_IDLE_DRAWS[view.rules.draw]; ) {
    const move = nextMove(view);
    if (view.play(move)) return false;
    idle = move === DRAW ? idle + 1 : 0;
  }
  return view.won;
}
