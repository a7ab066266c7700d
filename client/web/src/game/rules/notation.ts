/** Cards and moves are their notation: `TH` is the Ten of hearts, and `9H>3` moves a Nine. */

export type Card = string;
export type Move = string;

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const ACE = 1;
export const KING = 13;
export const DECK_SIZE = 52;

export const COLUMNS = 7;
/** The target of a move that sends a card up. Columns are the targets 0 to 6. */
export const FOUNDATION = 7;
export const EACH_COLUMN = [0, 1, 2, 3, 4, 5, 6];

export const DRAW = "d";
export const UNDO = "u";
export const RESTART = "r";

const TARGETS = "1234567F";
const CARD_MOVE = /^[A2-9TJQK][CDHS]>[1-7F]$/;

/** 1 for an Ace to 13 for a King. */
export const rankOf = (card: Card): number => RANKS.indexOf(card.charAt(0)) + 1;
/** An index into `SUITS`. */
export const suitOf = (card: Card): number => SUITS.indexOf(card.charAt(1));
export const isRed = (card: Card): boolean => card[1] === "D" || card[1] === "H";

/** Whether `card` may lie on `other` in a column. */
export function buildsOn(card: Card, other: Card): boolean {
  return rankOf(other) === rankOf(card) + 1 && isRed(other) !== isRed(card);
}

export const moveOf = (card: Card, target: number): Move => `${card}>${TARGETS[target]}`;

/** The card and the target of a move, or null when it moves no named card. */
export function partsOf(move: Move): { card: Card; target: number } | null {
  if (!CARD_MOVE.test(move)) return null;
  return { card: move.slice(0, 2), target: TARGETS.indexOf(move.charAt(3)) };
}
