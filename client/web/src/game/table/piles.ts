/** The thirteen places on the table, as the player sees them. */

import type { Cells } from "../rules/cells";
import {
  COLUMNS,
  DRAW,
  EACH_COLUMN,
  FOUNDATION,
  type Move,
  partsOf,
  suitOf,
} from "../rules/notation";
import type { Pile, Slot, View } from "../rules/view";

/** The columns are the places 0 to 6, and the foundation cells follow. */
export type Place = number;

export const FIRST_CELL: Place = COLUMNS;
export const EACH_CELL: Place[] = [7, 8, 9, 10];
export const WASTE: Place = 11;
export const STOCK: Place = 12;
export const EACH_PLACE: Place[] = [STOCK, WASTE, ...EACH_CELL, ...EACH_COLUMN];

export const isColumn = (place: Place) => place < COLUMNS;
export const isCell = (place: Place) => EACH_CELL.includes(place);
export const cellOf = (place: Place) => place - FIRST_CELL;
/** The target of a move to a column or a cell. */
export const targetOf = (place: Place) => Math.min(place, FOUNDATION);

export function nameOf(place: Place): string {
  if (isColumn(place)) return `column-${place + 1}`;
  if (isCell(place)) return `foundation-${cellOf(place) + 1}`;
  return place === STOCK ? "stock" : "waste";
}

/** A game laid on the table. */
export class Piles {
  constructor(
    readonly view: View,
    readonly cells: Cells,
  ) {}

  at(place: Place): Pile {
    if (isColumn(place)) return this.view.column(place);
    if (isCell(place)) return this.view.foundation(this.cells[cellOf(place)] ?? -1);
    return place === STOCK ? this.view.stock : this.view.waste;
  }

  placeOf(slot: Slot): Place {
    return EACH_PLACE.find((place) => this.at(place).includes(slot)) ?? STOCK;
  }

  /** The cards that may be picked up from a place. */
  movable(place: Place): Pile {
    if (isColumn(place)) return this.view.faceUp(place);
    return place === STOCK ? [] : this.at(place).slice(-1);
  }

  /** A card and those that would come along, or nothing when it cannot be picked up. */
  runFrom(slot: Slot): Pile {
    const movable = this.movable(this.placeOf(slot));
    return movable.includes(slot) ? movable.slice(movable.indexOf(slot)) : [];
  }

  /** The cards that a move carries and the place that it goes to, if it can be played. */
  markedBy(move: Move | null): { slots: Pile; place: Place | null } {
    if (!move || this.view.faultIn(move)) return { slots: [], place: null };
    const parts = partsOf(move);
    if (!parts) return { slots: [], place: move === DRAW ? STOCK : null };
    const suit = suitOf(parts.card);
    const cell = FIRST_CELL + this.cells.indexOf(this.cells.includes(suit) ? suit : null);
    return {
      slots: this.runFrom(this.view.faces.indexOf(parts.card)),
      place: parts.target === FOUNDATION ? cell : parts.target,
    };
  }
}
