/** One seat's game as this device knows it: every move is shown at once, and sent until stored. */

import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Reason } from "../wire/messages";
import { type Cells, cellsFor, FREE_CELLS } from "./cells";
import type { Card, Move } from "./notation";
import { erase, load, save } from "./saved";
import { type TurnedCards, View } from "./view";

interface PlayOptions {
  undo: boolean;
  /** May drop a move while there is no connection. Without it, the game is local. */
  send?: (number: number, move: Move) => void;
  /** The storage key under which unacknowledged moves survive a reload. */
  saveAs?: string;
}

export class Play {
  /** The predicted game. Every change makes a new `View`. */
  readonly view;
  readonly cells = signal<Cells>(FREE_CELLS);
  /** Why the server took moves back, until the next move is made. */
  readonly refusal = signal<string | null>(null);
  /** How many moves the server has not acknowledged. */
  readonly waiting: ReadonlySignal<number>;
  private readonly acknowledged = signal(0);
  private readonly send: PlayOptions["send"];
  private saveAs: string | undefined;

  constructor({ undo, send, saveAs }: PlayOptions) {
    this.send = send;
    this.saveAs = saveAs;
    const saved = saveAs ? load(saveAs, undo) : null;
    this.view = signal(saved?.view ?? new View([], [], undo));
    if (saved) {
      this.acknowledged.value = saved.acknowledged;
      this.cells.value = saved.cells;
    }
    this.waiting = computed(() =>
      send ? this.view.value.record.length - this.acknowledged.value : 0,
    );
  }

  /** A game with no server, as when playing on after a race. */
  static local(deck: readonly Card[], record: readonly Move[] = [], undo = true): Play {
    const play = new Play({ undo });
    play.show(View.ofDeck(deck, record, undo), 0);
    return play;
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
      this.send?.(view.record.length, move);
    });
    return null;
  }

  /** A snapshot. What we have beyond it is sent again, unless the game went another way. */
  onTable(moves: readonly Move[], cards: TurnedCards): void {
    const ours = this.view.peek().record;
    const record = moves.every((move, n) => move === ours[n]) ? ours : moves;
    batch(() => {
      this.show(this.rebuilt(record, cards), moves.length);
      record.slice(moves.length).forEach((move, n) => {
        this.send?.(moves.length + n + 1, move);
      });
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
  onRefused(number: number, reason: string): void {
    const { record } = this.view.peek();
    // A move out of turn is not wrong, only early: the snapshot that follows has it sent again.
    if (reason === "out_of_turn" || number > record.length) return;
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
    return new View([...cards, ...view.cardsSeen()], record, view.undoAllowed);
  }

  private show(view: View, acknowledged: number, cell?: number): void {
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
