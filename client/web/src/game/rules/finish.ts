/** Bursts of moves that need no thought: the port of kabal_protocol/tips/finish.py. */

import { type Card, DRAW, FOUNDATION, isRed, type Move, moveOf, rankOf, SUITS } from "./notation";
import type { Pile, View } from "./view";

/** Ordinary moves that surely win from here, or null. Draw three's order may block the win. */
export function finishingMoves(view: View): Move[] | null {
  if (view.hidden.some(Boolean) || view.faces.includes(null)) return null;
  const trial = view.copy();
  let idleTurnovers = 0;
  while (!trial.won) {
    const card = lowest(readyToGoUp(trial, [...trial.columns, trial.waste]));
    if (card) idleTurnovers = 0;
    else if (!trial.stock.length && ++idleTurnovers > 1) return null;
    trial.play(card ? moveOf(card, FOUNDATION) : DRAW);
  }
  return trial.record.slice(view.record.length);
}

/**
 * Every card that can safely go up without a draw, lowest first. With draw three the waste is
 * left alone, since taking from it changes the next pass.
 */
export function safeMovesUp(view: View): Move[] {
  const trial = view.copy();
  const piles = view.rules.draw === 1 ? [...trial.columns, trial.waste] : trial.columns;
  for (;;) {
    const card = lowest(readyToGoUp(trial, piles).filter((card) => isSafe(trial, card)));
    if (!card) return trial.record.slice(view.record.length);
    trial.play(moveOf(card, FOUNDATION));
  }
}

/** Whether no card still needs `card` to lie on. */
function isSafe(view: View, card: Card): boolean {
  const rank = rankOf(card);
  const otherColour = [...(isRed(card) ? "CS" : "DH")].map((suit) => SUITS.indexOf(suit));
  return rank <= 2 || otherColour.every((suit) => view.foundation(suit).length >= rank - 1);
}

function readyToGoUp(view: View, piles: Pile[]): Card[] {
  return piles
    .flatMap((pile) => view.face(pile.at(-1)) ?? [])
    .filter((card) => !view.faultIn(moveOf(card, FOUNDATION)));
}

function lowest(cards: Card[]): Card | undefined {
  return cards.sort((one, other) => rankOf(one) - rankOf(other))[0];
}
