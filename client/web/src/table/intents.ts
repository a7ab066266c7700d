/**
 * What the player means by a tap, a drop or a key, turned into moves. It draws nothing.
 *
 * A fast player may reach for a card whose face is still on its way from the server. That intent
 * waits for the face, and later ones wait behind it, so that all happen in the order meant.
 */

import { batch, signal } from "@preact/signals";
import { finishingMoves, safeMovesUp } from "../game/finish";
import { DRAW, EACH_COLUMN, FOUNDATION, KING, moveOf, rankOf, UNDO } from "../game/notation";
import type { Play } from "../game/play";
import type { Pile, Slot } from "../game/view";
import { cellOf, isCell, isColumn, Piles, type Place, STOCK, targetOf, WASTE } from "./piles";

/** Why nothing happened: a reason of the rules, or one of the table's own. */
interface Rejection {
  reason: string;
  /** The cards that shake. */
  slots: Pile;
}

const FACE_UNKNOWN = "card_not_seen";
/** Longer than any usable connection needs. After it, the rest of the table must not stay held up. */
export const FACE_TIMEOUT_MS = 3000;

type Intent = () => Rejection | null;

export class Intents {
  readonly rejection = signal<Rejection | null>(null);
  private pending: Intent[] = [];
  private faceTimer: ReturnType<typeof setTimeout> | undefined;
  /** Sending up safe cards goes on as the cards beneath them show their faces. */
  private sendingUp = false;

  constructor(private readonly play: Play) {}

  get piles(): Piles {
    return new Piles(this.play.view.peek(), this.play.cells.peek());
  }

  draw(): void {
    this.submit(() => this.attempt(DRAW, []));
  }

  /** Takes back the last thing that the player did, which may be an intent that still waits. */
  undo(): void {
    if (this.pending.pop()) this.runPending();
    else this.submit(() => this.attempt(UNDO, []));
  }

  sendSafeCardsUp(): void {
    this.submit(() => {
      this.sendingUp = true;
      return this.playSafeCards() || this.awaitsFace()
        ? null
        : { reason: "nothing_safe", slots: [] };
    });
  }

  /** Plays a card to its foundation, else to the leftmost useful column. */
  tap(slot: Slot): void {
    // Behind a waiting draw, the waste will have another top card by the time this is done.
    if (this.piles.movable(WASTE).includes(slot)) this.playFrom(WASTE);
    else this.submit(() => this.playBest([slot]));
  }

  /** A tap on a whole pile: its last card if that can go up, else its longest run that can move. */
  playFrom(place: Place): void {
    if (place === STOCK) this.draw();
    else this.submit(() => this.playBest(this.piles.movable(place)));
  }

  /** Lands a card on the first of these places that takes it. */
  drop(slot: Slot, places: Place[]): void {
    this.submit(() => this.playFirst(places.map((place) => [slot, place])));
  }

  /** Moves whichever card of these piles fits. No two cards of one pile fit the same place. */
  carry(from: Place[], to: Place): void {
    this.submit(() => {
      const slots = from.flatMap((place) => this.piles.movable(place).slice(isCell(to) ? -1 : 0));
      return this.playFirst(slots.map((slot) => [slot, to]));
    });
  }

  /** Does whatever has become possible. Call it whenever the game has changed. */
  runPending(): void {
    batch(() => {
      for (let intent = this.pending[0]; intent && !this.piles.view.won; intent = this.pending[0]) {
        this.sendingUp = false;
        const rejection = intent();
        if (rejection?.reason === FACE_UNKNOWN) {
          this.faceTimer ??= setTimeout(() => this.stopWaiting(rejection), FACE_TIMEOUT_MS);
          return;
        }
        this.pending.shift();
        this.rejection.value = rejection;
        this.clearFaceTimer();
      }
      if (this.sendingUp) this.playSafeCards();
      const sendingUp = this.sendingUp && this.awaitsFace();
      this.reset();
      this.sendingUp = sendingUp;
      // After a refusal the same burst would only be refused again, for ever.
      if (this.play.refusal.peek()) return;
      for (const move of finishingMoves(this.piles.view) ?? []) this.play.move(move);
    });
  }

  /** Forgets all that waits. */
  reset(): void {
    this.pending = [];
    this.sendingUp = false;
    this.clearFaceTimer();
  }

  private submit(intent: Intent): void {
    this.pending.push(intent);
    this.runPending();
  }

  private clearFaceTimer(): void {
    clearTimeout(this.faceTimer);
    this.faceTimer = undefined;
  }

  /** Gives up on the cards that have no face, and does the rest. */
  private stopWaiting({ slots }: Rejection): void {
    batch(() => {
      for (const intent of this.pending.splice(0)) intent();
      this.clearFaceTimer();
      this.rejection.value = { reason: "face_late", slots };
    });
  }

  private playSafeCards(): boolean {
    const moves = safeMovesUp(this.piles.view);
    for (const move of moves) this.play.move(move);
    return moves.length > 0;
  }

  private awaitsFace(): boolean {
    const { view } = this.piles;
    return EACH_COLUMN.some((column) => view.faceUp(column).some((slot) => !view.face(slot)));
  }

  private playBest(slots: Pile): Rejection | null {
    const { piles } = this;
    const [first] = slots;
    if (first === undefined) return { reason: "empty_pile", slots };
    const run = piles.runFrom(first);
    if (!run.length) return { reason: "card_covered", slots };
    const moves = slots.flatMap((slot) => {
      const card = piles.view.face(slot);
      if (!card) return [];
      const place = piles.placeOf(slot);
      // A King that already heads a column gains nothing by moving to another.
      const settled = rankOf(card) === KING && isColumn(place) && piles.at(place)[0] === slot;
      const targets = piles.view.targetsOf(card).filter((to) => !settled || to === FOUNDATION);
      return targets.map((target) => ({ card, target }));
    });
    const best = moves.find(({ target }) => target === FOUNDATION) ?? moves[0];
    if (best) return this.attempt(moveOf(best.card, best.target), run);
    const unknown = !piles.view.face(first) || this.awaitsFace();
    return { reason: unknown ? FACE_UNKNOWN : "nowhere_to_go", slots: run };
  }

  /** Plays the first that is legal, or objects to the first of all. */
  private playFirst(choices: [Slot, Place][]): Rejection | null {
    const rejections: Rejection[] = [];
    for (const [slot, place] of choices) {
      const card = this.piles.view.face(slot);
      const slots = this.piles.runFrom(slot);
      const rejection = card
        ? this.attempt(moveOf(card, targetOf(place)), slots, cellOf(place))
        : { reason: FACE_UNKNOWN, slots };
      if (!rejection) return null;
      rejections.push(rejection);
    }
    const waiting = rejections.find(({ reason }) => reason === FACE_UNKNOWN);
    return waiting ?? rejections[0] ?? { reason: "empty_pile", slots: [] };
  }

  private attempt(move: string, slots: Pile, cell?: number): Rejection | null {
    const reason = this.play.move(move, cell);
    return reason && { reason, slots };
  }
}
