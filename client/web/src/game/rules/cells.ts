/** Which suit lies on which foundation cell. The rules do not care, but the player's eye does. */

import type { View } from "./view";

/** For each of the four cells, an index into `SUITS`, or null while it is free. */
export type Cells = readonly (number | null)[];

export const FREE_CELLS: Cells = [null, null, null, null];

/** The cells after a change: a new Ace takes the wished cell if it is free, else the first. */
export function cellsFor(view: View, before: Cells, wished = -1): Cells {
  const cells = before.map((suit) => (suit !== null && view.foundation(suit).length ? suit : null));
  view.foundations.forEach((pile, suit) => {
    if (pile.length && !cells.includes(suit)) {
      cells[cells[wished] === null ? wished : cells.indexOf(null)] = suit;
    }
  });
  return cells;
}
