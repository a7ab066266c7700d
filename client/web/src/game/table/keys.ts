/** The keyboard: a move is the pile that it comes from, then the pile that it goes to. */

import { signal } from "@preact/signals";
import { announce } from "../../browser/announce";
import { afterPaint } from "../../browser/paint";
import { type Key, t } from "../../words/wording";
import { EACH_COLUMN } from "../rules/notation";
import type { Intents } from "./intents";
import { EACH_CELL, FIRST_CELL, isCell, isColumn, type Place, STOCK, WASTE } from "./piles";
import { cardsInWords, tableInWords } from "./words";

/** For the help screen: keys as they are printed, and what they do, in the player's language. */
export function keyHelp(): { keys: string[]; does: string }[] {
  const rows: [string[], Key][] = [
    [[t("table.space_bar")], "table.key_draw"],
    [["1–7", "W"], "table.key_pick"],
    [["1–7", "F"], "table.key_put"],
    [["F"], "table.key_foundation"],
    [["A"], "table.key_safe"],
    [["Z"], "table.key_undo"],
    [["H"], "table.key_hint"],
    [["P"], "table.key_pause"],
    [["N"], "table.key_new_deal"],
    [["←", "↑", "↓", "→", "Enter"], "table.key_arrows"],
    [["Esc"], "table.key_cancel"],
    [["T"], "table.key_read"],
  ];
  return rows.map(([keys, does]) => ({ keys, does: t(does) }));
}

export function keyFor(place: Place): string {
  if (isColumn(place)) return String(place + 1);
  if (isCell(place)) return "F";
  return place === WASTE ? "W" : "Space";
}

export class Keys {
  /** The pile that has been picked up. */
  readonly held = signal<Place | null>(null);
  /** The piles show their keys from the first one pressed. */
  readonly used = signal(false);
  onHint: (() => void) | undefined;

  constructor(private readonly intents: Intents) {}

  /** Acts on a key, in lower case. False when it means nothing here. */
  press(key: string, repeated: boolean): boolean {
    const action = this.actionFor(key);
    // Holding a key down may draw and undo, but must not play cards that nobody has looked at.
    if (action && (!repeated || key === " " || key === "z")) action();
    return action !== undefined;
  }

  /** Picks up a pile, or puts down on it. The same pile twice plays it as a tap would. */
  choose(place: Place): void {
    const held = this.held.peek();
    this.held.value = null;
    if (place === STOCK) this.intents.submit({ type: "draw" });
    else if (place === held) this.intents.submit({ type: "tap_pile", place });
    else if (held === null || place === WASTE || (isCell(held) && isCell(place))) this.pick(place);
    else {
      const from = isCell(held) ? [held, ...EACH_CELL] : [held];
      this.intents.submit({ type: "carry", from, to: place });
    }
  }

  private actionFor(key: string): (() => void) | undefined {
    const afterDeselecting = (action?: () => void) => () => {
      this.held.value = null;
      action?.();
    };
    const actions: Record<string, () => void> = {
      " ": () => this.choose(STOCK),
      z: afterDeselecting(() => this.intents.submit({ type: "undo" })),
      a: afterDeselecting(() => this.intents.submit({ type: "send_safe_cards_up" })),
      f: () => this.chooseFoundation(),
      t: () => announce(tableInWords(this.intents.piles.peek())),
      h: () => this.onHint?.(),
    };
    if (this.held.peek() !== null) actions.escape = afterDeselecting();
    const place = [WASTE, ...EACH_COLUMN].find((place) => keyFor(place).toLowerCase() === key);
    return place === undefined ? actions[key] : () => this.choose(place);
  }

  /** Sends up what is held. With nothing held, steps through the foundations that have cards. */
  private chooseFoundation(): void {
    const held = this.held.peek();
    const piles = this.intents.piles.peek();
    const started = EACH_CELL.filter((cell) => piles.at(cell).length);
    if (held !== null && !isCell(held)) this.choose(FIRST_CELL);
    else this.pick(started.find((cell) => cell > (held ?? 0)) ?? started[0] ?? FIRST_CELL);
  }

  private pick(place: Place): void {
    const piles = this.intents.piles.peek();
    // An empty waste may be waiting for a draw, so only the move itself can tell.
    if (place !== WASTE && !piles.at(place).length) {
      this.intents.submit({ type: "tap_pile", place });
      return;
    }
    this.held.value = place;
    this.used.value = true;
    afterPaint(() =>
      announce(t("table.picked", { cards: cardsInWords(piles.view, piles.movable(place)) })),
    );
  }
}
