/** One seat's game as this device knows it: every move is shown at once, and sent until stored. */

import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Ack, MoveRefused, Reason, TableState } from "../../wire/messages";
import { type Cells, cellsFor, FREE_CELLS } from "./cells";
import type { Card, Move } from "./notation";
import { erase, load, save } from "./saved";
import { type GameRules, type TurnedCards, View } from "./view";

interface PlayOptions {
  rules: GameRules;
  /** Without it, the game is local. */
  send?: (number: number, move: Move) => void;
  /** The storage key under which the game survives a reload. */
  saveAs?: string;
}

export class Play {
  /** The predicted game. Every change makes a new `View`. */
  readonly view;
  readonly cells = signal<Cells>(FREE_CELLS);
  /**
   * Why moves were taken back, until the next move is made: the server's refusal, or
   * `out_of_turn` when the stored game had gone another way.
   */
  readonly refusal = signal<string | null>(null);
  /** How many moves the server is known to have. */
  readonly acknowledged = signal(0);
  /** How many moves the server has not acknowledged. */
  readonly waiting: ReadonlySignal<number>;
  /** All cards are up, and the server has stored that. Until then there is nothing to celebrate. */
  readonly won: ReadonlySignal<boolean>;
  private readonly send: PlayOptions["send"];
  private saveAs: string | undefined;
  /** From a snapshot until a cut. At any other time, a move could leave a gap. */
  private maySend = false;
  private mostUpTooLate = 0;

  constructor({ rules, send, saveAs }: PlayOptions) {
    this.send = send;
    this.saveAs = saveAs;
    const saved = saveAs ? load(saveAs, rules) : null;
    this.view = signal(saved?.view ?? new View([], [], rules));
    if (saved) {
      this.acknowledged.value = saved.acknowledged;
      this.cells.value = saved.cells;
    }
    this.waiting = computed(() =>
      send ? this.view.value.record.length - this.acknowledged.value : 0,
    );
    this.won = computed(() => this.view.value.won && this.waiting.value === 0);
  }

  /** A game with no server. One that is saved under `saveAs` takes the place of `record`. */
  static local(
    deck: readonly Card[],
    record: readonly Move[],
    rules: GameRules,
    saveAs?: string,
  ): Play {
    const play = new Play({ rules, saveAs });
    const saved = saveAs ? load(saveAs, rules, deck) : null;
    play.show(saved?.view ?? View.ofDeck(deck, record, rules), 0);
    return play;
  }

  /** The most cards that the player has seen go up, even by moves that came too late to count. */
  get mostUpShown(): number {
    return Math.max(this.view.peek().mostUp, this.mostUpTooLate);
  }

  /** Predicts, saves and sends a move, or returns why not. An Ace going up may wish a cell. */
  move(move: Move, cell?: number): Reason | null {
    const view = this.view.peek().copy();
    const fault = view.play(move);
    if (fault) return fault;
    // Sent inside the batch, so that a move made in answer to this one cannot overtake it.
    batch(() => {
      this.refusal.value = null;
      this.show(view, this.acknowledged.peek(), cell);
      if (this.maySend) this.send?.(view.record.length, move);
    });
    return null;
  }

  hear(event: TableState | Ack | MoveRefused): void {
    if (event.type === "table") this.onTable(event.moves, event.cards, event.resend);
    else if (event.type === "ack") this.onAck(event.number, event.cards);
    else this.onRefused(event.number, event.move, event.reason);
  }

  /** The connection is lost. Moves wait here until the next snapshot. */
  onCut(): void {
    this.maySend = false;
  }

  /** A snapshot. What we have beyond it stands, unless the game went another way. */
  onTable(moves: readonly Move[], cards: TurnedCards, resend = true): void {
    const ours = this.view.peek().record;
    const diverged = moves.some((move, n) => n < ours.length && move !== ours[n]);
    const record = diverged || moves.length > ours.length ? moves : ours;
    // Moves that were held back have never been sent, whatever the server believes.
    const toSend = resend || !this.maySend ? record.slice(moves.length) : [];
    this.maySend = true;
    batch(() => {
      if (diverged) this.refusal.value = "out_of_turn";
      this.show(this.rebuilt(record, cards), moves.length);
      for (const [n, move] of toSend.entries()) this.send?.(moves.length + n + 1, move);
    });
  }

  onAck(number: number, cards: TurnedCards): void {
    let view = this.view.peek();
    // Most acknowledgements turn nothing, and should cost no redraw.
    if (cards.length) {
      view = view.copy();
      view.learn(cards);
    }
    this.show(view, Math.max(this.acknowledged.peek(), Math.min(number, view.record.length)));
  }

  /** Drops that move and those behind it. */
  onRefused(number: number, move: Move, reason: string): void {
    const { record } = this.view.peek();
    // A move that was sent twice is refused twice, and by then another may have its number.
    if (record[number - 1] !== move) return;
    // A move out of turn is not wrong: the snapshot that follows decides.
    if (reason === "out_of_turn") return;
    if (reason === "race_over") this.mostUpTooLate = this.mostUpShown;
    batch(() => {
      this.refusal.value = reason;
      const kept = record.slice(0, number - 1);
      this.show(this.rebuilt(kept), Math.min(this.acknowledged.peek(), kept.length));
    });
  }

  /** Clears this game from storage, for good. */
  forget(): void {
    if (this.saveAs) erase(this.saveAs);
    this.saveAs = undefined;
  }

  private rebuilt(record: readonly Move[], cards: TurnedCards = []): View {
    const view = this.view.peek();
    return new View([...cards, ...view.cardsSeen()], record, view.rules);
  }

  protected show(view: View, acknowledged: number, cell?: number): void {
    const changed = view !== this.view.peek();
    const cells = changed ? cellsFor(view, this.cells.peek(), cell) : this.cells.peek();
    if (this.saveAs) save(this.saveAs, { view, acknowledged, cells });
    batch(() => {
      this.view.value = view;
      this.cells.value = cells;
      this.acknowledged.value = acknowledged;
    });
  }
}
