/**
 * The one way from the player to a move: every tap, drag, key and button is submitted here.
 *
 * A fast player may reach for a card whose face is still on its way from the server. That intent
 * waits for the face, and later ones wait behind it, so that all happen in the order meant.
 */

import { batch, computed, signal } from "@preact/signals";
import { finishingMoves, safeMovesUp } from "../rules/finish";
import { EACH_COLUMN } from "../rules/notation";
import type { Play } from "../rules/play";
import type { Pile } from "../rules/view";
import { FACE_UNKNOWN, type MoveIntent, meaningOf, type Rejection } from "./meaning";
import { Piles } from "./piles";

export type Intent = MoveIntent | { type: "send_safe_cards_up" };

/** Longer than any usable connection needs. After it, the rest of the table must not stay held up. */
export const FACE_TIMEOUT_MS = 3000;

/** Those of the table that is on screen, for the buttons round it. */
export const tableIntents = signal<Intents | null>(null);

const NONE: Pile = [];

export class Intents {
  readonly piles = computed(() => new Piles(this.play.view.value, this.play.cells.value));
  readonly locked = signal(false);
  readonly open = computed(() => !this.locked.value && !this.play.view.value.won);
  readonly rejection = signal<Rejection | null>(null);
  /** The cards of the intent that waits for a face. */
  readonly waitingCards = signal(NONE);
  readonly canUndo = computed(
    () => this.open.value && (this.play.view.value.canUndo || this.waitingCards.value !== NONE),
  );
  private pending: Intent[] = [];
  private faceTimer: ReturnType<typeof setTimeout> | undefined;
  /** Sending up safe cards goes on as the cards beneath them show their faces. */
  private sendingUp = false;
  /** The length of the record when the last intent had run. */
  private moves = 0;

  /** While `isCutOff`, no face can come, and nothing waits for one. */
  constructor(
    private readonly play: Play,
    private readonly isCutOff = () => false,
  ) {}

  submit(intent: Intent): void {
    if (!this.open.peek()) return;
    batch(() => {
      if (intent.type === "restart" || this.hasChangedElsewhere()) this.reset();
      // Undo takes back the last thing that the player did, which may be an intent that waits.
      if (intent.type === "undo" && this.pending.length) this.pending.pop();
      else if (!this.repeatsWaitingTap(intent)) this.pending.push(intent);
      this.runPending();
    });
  }

  /** Does whatever has become possible. Call it whenever the game has changed. */
  runPending(mayWait = !this.isCutOff()): void {
    batch(() => {
      if (this.hasChangedElsewhere()) this.reset();
      let rejection: Rejection | null | undefined;
      for (let intent = this.pending[0]; intent && this.open.peek(); intent = this.pending[0]) {
        const outcome = this.run(intent);
        const isLate = outcome?.reason === FACE_UNKNOWN;
        if (isLate && mayWait) return this.waitFor(outcome.slots);
        // What became of a late card is news even when the intents behind it went well.
        if (isLate) rejection = { ...outcome, reason: "face_late" };
        this.rejection.value = rejection ?? outcome;
        this.pending.shift();
        this.stopWaiting();
      }
      this.pending = [];
      this.stopWaiting();
      this.playByItself();
    });
  }

  /** Forgets all that waits. */
  reset(): void {
    this.pending = [];
    this.sendingUp = false;
    this.moves = this.play.view.peek().record.length;
    this.stopWaiting();
  }

  /** The card has not moved, so the player taps it again. That must not play the one beneath. */
  private repeatsWaitingTap(intent: Intent): boolean {
    const isTap = intent.type === "tap_card" || intent.type === "tap_pile";
    return isTap && JSON.stringify(intent) === JSON.stringify(this.pending.at(-1));
  }

  /** As when another device moves. What waits was meant for a position that is gone. */
  private hasChangedElsewhere(): boolean {
    return this.moves !== this.play.view.peek().record.length;
  }

  private run(intent: Intent): Rejection | null {
    this.sendingUp = intent.type === "send_safe_cards_up";
    if (intent.type === "send_safe_cards_up") {
      const sent = this.playAll(safeMovesUp(this.play.view.peek()));
      return sent || this.isTurningACard() ? null : { reason: "nothing_safe", slots: [] };
    }
    const meaning = meaningOf(intent, this.piles.peek());
    if (!("move" in meaning)) return meaning;
    this.playAll([meaning.move], meaning.cell);
    return null;
  }

  private playByItself(): void {
    if (this.sendingUp) this.playAll(safeMovesUp(this.play.view.peek()));
    this.sendingUp &&= this.isTurningACard();
    // After a refusal the same burst would only be refused again, for ever.
    if (!this.play.refusal.peek()) this.playAll(finishingMoves(this.play.view.peek()) ?? []);
  }

  private playAll(moves: string[], cell?: number): boolean {
    for (const move of moves) this.play.move(move, cell);
    this.moves = this.play.view.peek().record.length;
    return moves.length > 0;
  }

  private waitFor(cards: Pile): void {
    this.waitingCards.value = cards;
    this.faceTimer ??= setTimeout(() => this.runPending(false), FACE_TIMEOUT_MS);
  }

  private stopWaiting(): void {
    this.waitingCards.value = NONE;
    clearTimeout(this.faceTimer);
    this.faceTimer = undefined;
  }

  private isTurningACard(): boolean {
    const view = this.play.view.peek();
    return EACH_COLUMN.some((column) => view.faceUp(column).some((slot) => !view.face(slot)));
  }
}
