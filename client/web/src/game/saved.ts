/** A game in this device's storage, so that unsent moves survive a reload. */

import type { Cells } from "./cells";
import type { Card, Move } from "./notation";
import { type GameRules, type TurnedCards, View } from "./view";

const FORMAT = 1;

interface Saved {
  view: View;
  acknowledged: number;
  cells: Cells;
}

interface Stored extends Omit<Saved, "view"> {
  format: number;
  moves: Move[];
  /** Kept too, since after a failover the server may not know that they were turned. */
  cards: TurnedCards;
}

/** Null when nothing usable is stored. The server's snapshot then stands alone. */
export function load(key: string, rules: GameRules, deck?: readonly Card[]): Saved | null {
  return unlessBroken(() => {
    const stored: Stored | null = JSON.parse(localStorage.getItem(key) ?? "null");
    if (stored?.format !== FORMAT || stored.cells.length !== 4) return null;
    const view = deck
      ? View.ofDeck(deck, stored.moves, rules)
      : new View(stored.cards, stored.moves, rules);
    return { view, acknowledged: stored.acknowledged, cells: stored.cells };
  });
}

export function save(key: string, { view, ...rest }: Saved): void {
  const stored: Stored = { format: FORMAT, moves: view.record, cards: view.cardsSeen(), ...rest };
  unlessBroken(() => localStorage.setItem(key, JSON.stringify(stored)));
}

export function erase(key: string): void {
  unlessBroken(() => localStorage.removeItem(key));
}

/** Storage may be full, forbidden or garbled, and the game must go on without it. */
function unlessBroken<T>(use: () => T): T | null {
  try {
    return use();
  } catch {
    return null;
  }
}
