/** Ties a game to the player's hands, eyes and ears for as long as it lies on the table. */

import { computed, effect, signal, untracked } from "@preact/signals";
import { announce } from "../announce";
import type { Move } from "../game/notation";
import type { Play } from "../game/play";
import { afterPaint } from "../paint";
import { leftHanded } from "../preferences";
import { sound } from "../sound";
import type { Scene } from "./cardElements";
import { Intents } from "./intents";
import { Keys } from "./keys";
import { Layout, type Size } from "./layout";
import { narrate } from "./narration";
import { Piles, type Place } from "./piles";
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
  readonly piles = computed(() => new Piles(this.play.view.value, this.play.cells.value));
  readonly size = signal<Size>({ width: 0, height: 0 });
  readonly layout = computed(() => new Layout(this.size.value, this.piles.value, leftHanded.value));
  readonly hint = signal<Move | null>(null);
  readonly dealing;
  readonly wreath;
  onHint: (() => void) | undefined;
  private readonly locked = signal(true);

  constructor(private readonly play: Play) {
    this.intents = new Intents(play);
    this.keys = new Keys(this.intents);
    this.pointers = new Pointers(this.intents, () => this.layout.peek());
    this.dealing = signal(!play.view.peek().record.length);
    this.wreath = signal(play.view.peek().won);
  }

  readonly scene = (): Scene => {
    const [piles, held] = [this.piles.value, this.keys.held.value];
    return {
      layout: this.layout.value,
      drag: this.pointers.drag.value,
      marked: held === null ? piles.markedBy(this.hint.value).slots : piles.movable(held),
      shaken: this.intents.rejection.value?.slots,
      wreath: this.wreath.value,
    };
  };

  readonly choose = (place: Place) => this.acceptInput() && this.keys.choose(place);

  get open(): boolean {
    return !this.locked.peek() && !this.play.view.peek().won;
  }

  lock(locked: boolean): void {
    this.locked.value = locked;
  }

  pointOut(move: Move | null): void {
    this.hint.value = move;
  }

  /** An input has come. The deal is only for show, so it ends at once. */
  acceptInput(): boolean {
    if (this.open) this.dealing.value = false;
    return this.open;
  }

  /** Returns the function that stops it all. */
  start(): () => void {
    const { play, intents } = this;
    const stops = [
      effect(() => {
        const view = play.view.value;
        const locked = this.locked.value;
        untracked(() => {
          if (locked || view.won) this.reset();
          else intents.runPending();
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
        untracked(() => announce(reasonInWords(rejection.reason)));
        sound("refuse");
        return later(NOTICE_MS, () => (intents.rejection.value = null));
      }),
      effect(() => {
        if (play.view.value.won) return later(WREATH_AFTER_MS, () => (this.wreath.value = true));
        this.wreath.value = false;
      }),
      this.narrateChanges(),
      later(DEAL_MS, () => (this.dealing.value = false)),
      this.listenToKeys(),
      () => this.reset(),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  private reset(): void {
    this.intents.reset();
    this.pointers.reset();
    this.keys.held.value = null;
  }

  private narrateChanges(): () => void {
    let told = this.play.view.peek();
    return this.piles.subscribe((piles) => {
      const before = told;
      told = piles.view;
      if (before !== told) afterPaint(() => narrate(before, piles));
    });
  }

  /** Keys work wherever the focus is, so that a race needs no click before its first move. */
  private listenToKeys(): () => void {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const belongsElsewhere = ({ target, key }: KeyboardEvent) => {
      if (!(target instanceof Element)) return false;
      if (target.closest("input, textarea, select, dialog, [role=dialog]")) return true;
      return key === " " && target.closest("button:not(.table-pile), summary") !== null;
    };
    const onKeyDown = (event: KeyboardEvent) => {
      // A French keyboard types its digits with Shift.
      const key = /^Digit(\d)$/.exec(event.code)?.[1] ?? event.key.toLowerCase();
      const chord = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z");
      if (chord || belongsElsewhere(event) || !this.acceptInput()) return;
      if (key === "h" && !event.repeat) this.onHint?.();
      if (this.keys.press(key, event.repeat)) event.preventDefault();
    };
    addEventListener("keydown", onKeyDown, options);
    // Firefox clicks a button when Space comes up, whatever happened when it went down.
    addEventListener(
      "keyup",
      (event) =>
        event.key === " " && this.open && !belongsElsewhere(event) && event.preventDefault(),
      options,
    );
    return () => listening.abort();
  }
}

function later(ms: number, action: () => unknown): () => void {
  const timer = setTimeout(action, ms);
  return () => clearTimeout(timer);
}
