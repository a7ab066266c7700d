/** Ties a game to the player's input and to what they see and hear, while it is on the table. */

import { computed, effect, signal, untracked } from "@preact/signals";
import { announce } from "../../browser/announce";
import { afterPaint } from "../../browser/paint";
import { later } from "../../browser/timeout";
import { sound } from "../../ui/sound";
import { trouble } from "../../wire/connection";
import type { Move } from "../rules/notation";
import type { Play } from "../rules/play";
import type { Scene } from "./cardLayer";
import { Intents, tableIntents } from "./intents";
import { listenToKeys } from "./keyboard";
import { Keys } from "./keys";
import { layoutFor, type Size } from "./layout";
import { narrate } from "./narration";
import type { Place } from "./piles";
import { Pointers } from "./pointer";
import { reasonInWords } from "./words";

const DEAL_MS = 480;
const NOTICE_MS = 3000;
/** The last cards must have landed before they fly again. */
const WREATH_AFTER_MS = 1100;

export class Controls {
  readonly intents: Intents;
  readonly keys: Keys;
  readonly pointers: Pointers;
  readonly size = signal<Size>({ width: 0, height: 0 });
  readonly layout = computed(() => layoutFor(this.size.value, this.intents.piles.value));
  readonly hint = signal<Move | null>(null);
  readonly dealing;
  readonly wreath;

  constructor(private readonly play: Play) {
    this.intents = new Intents(play, () => trouble.peek() !== null || !navigator.onLine);
    this.keys = new Keys(this.intents);
    this.pointers = new Pointers(this.intents, () => this.layout.peek());
    this.dealing = signal(!play.view.peek().record.length);
    this.wreath = signal(play.won.peek());
  }

  readonly scene = (): Scene => {
    const { waitingCards, rejection } = this.intents;
    const [layout, held] = [this.layout.value, this.keys.held.value];
    const { piles } = layout;
    const picked = held === null ? piles.markedBy(this.hint.value).slots : piles.movable(held);
    return {
      layout,
      drag: this.pointers.drag.value,
      marked: [...picked, ...waitingCards.value],
      shaken: rejection.value?.slots,
      wreath: this.wreath.value,
    };
  };

  readonly choose = (place: Place) => this.acceptInput() && this.keys.choose(place);

  /** An input has come. The deal is only for show, so it ends at once. */
  readonly acceptInput = (): boolean => {
    const open = this.intents.open.peek();
    if (open) this.dealing.value = false;
    return open;
  };

  /** Returns the function that stops it all. */
  start(table: HTMLElement): () => void {
    const { play, intents } = this;
    tableIntents.value = intents;
    const stops = [
      effect(() => {
        const [view, open] = [play.view.value, intents.open.value];
        untracked(() => {
          if (view.record.length) this.dealing.value = false;
          if (open) intents.runPending();
          else this.reset();
        });
      }),
      effect(() => {
        const reason = play.refusal.value;
        if (!reason) return;
        intents.reset();
        intents.rejection.value = { reason, slots: [] };
      }),
      effect(() => {
        const rejection = intents.rejection.value;
        if (!rejection) return;
        afterPaint(() => {
          announce(reasonInWords(rejection.reason));
          sound("refuse");
        });
        return later(NOTICE_MS, () => (intents.rejection.value = null));
      }),
      effect(() => {
        if (play.won.value) return later(WREATH_AFTER_MS, () => (this.wreath.value = true));
        this.wreath.value = false;
      }),
      this.narrateChanges(),
      later(DEAL_MS, () => (this.dealing.value = false)),
      listenToKeys(this.keys, table, this.acceptInput),
    ];
    return () => {
      for (const stop of stops) stop();
      this.reset();
      if (tableIntents.peek() === intents) tableIntents.value = null;
    };
  }

  private reset(): void {
    this.intents.reset();
    this.pointers.reset();
    this.keys.held.value = null;
  }

  private narrateChanges(): () => void {
    let told = { view: this.play.view.peek(), won: this.play.won.peek() };
    return effect(() => {
      const [before, piles, won] = [told, this.intents.piles.value, this.play.won.value];
      const wins = won && !before.won;
      told = { view: piles.view, won };
      if (wins || piles.view !== before.view) afterPaint(() => narrate(before.view, piles, wins));
    });
  }
}
