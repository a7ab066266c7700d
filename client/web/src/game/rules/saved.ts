/** A game in this device's storage, so that unsent moves survive a reload. */

import { afterPaint } from "../../browser/paint";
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
  writeUnwritten();
  return unlessBroken(() => {
    const stored: Stored | null = JSON.parse(localStorage.getItem(key) ?? "null");
    if (stored?.format !== FORMAT || stored.cells.length !== 4) return null;
    const view = deck
      ? View.ofDeck(deck, stored.moves, rules)
      : new View(stored.cards, stored.moves, rules);
    return { view, acknowledged: stored.acknowledged, cells: stored.cells };
  });
}

const unwritten = new Map<string, Saved>();

/** Storage is slow, so the game is written after the frame that shows the move. */
export function save(key: string, game: Saved): void {
  unwritten.set(key, game);
  if (globalThis.document?.visibilityState === "visible") afterPaint(writeUnwritten);
  else writeUnwritten();
}

export function erase(key: string): void {
  unwritten.delete(key);
  unlessBroken(() => localStorage.removeItem(key));
}

function writeUnwritten(): void {
  for (const [key, { view, ...rest }] of unwritten) {
    const stored: Stored = { format: FORMAT, moves: view.record, cards: view.cardsSeen(), ...rest };
    unlessBroken(() => localStorage.setItem(key, JSON.stringify(stored)));
  }
  unwritten.clear();
}

// That frame never comes if the page is left or hidden first. A phone may tell only of the hiding.
globalThis.addEventListener?.("pagehide", writeUnwritten);
globalThis.document?.addEventListener("visibilitychange", writeUnwritten);

/** Storage may be full, forbidden or garbled, and the game must go on without it. */
function unlessBroken<T>(use: () => T): T | null {
  try {
    return use();
  } catch {
    return null;
  }
}
