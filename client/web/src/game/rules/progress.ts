/** The port of kabal_protocol/progress.py. */

import { DECK_SIZE } from "./notation";

export const HIDDEN_AT_START = 21;

/** From 0 to 1. Most cards go up in a rush at the end, so turned cards count for more. */
export function shareDone(cardsUp: number, hidden: number): number {
  const turned = HIDDEN_AT_START - hidden;
  return 0.8 * (turned / HIDDEN_AT_START) + 0.2 * (cardsUp / DECK_SIZE);
}
