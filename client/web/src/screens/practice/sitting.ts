import type { Move } from "../../game/rules/notation";
import { Play } from "../../game/rules/play";
import { View } from "../../game/rules/view";
import type { Reason } from "../../wire/messages";
import type { Game } from "./kept";

/** A game from when its cards are shown until it is paused or won, with its clock running. */
export class Sitting extends Play {
  offline: boolean;
  private readonly times: number[];
  private readonly since = performance.now();

  /** Throws if the game holds an illegal move. */
  constructor(readonly from: Game) {
    super({ rules: { undo: true, draw: from.deal.draw } });
    this.offline = from.offline ?? false;
    this.times = [...from.times_ms];
    this.show(View.ofDeck(from.deal.deck, from.moves, this.view.peek().rules), 0);
    if (from.cells) this.cells.value = from.cells;
    this.view.subscribe(({ record }) => {
      while (this.times.length < record.length) this.times.push(this.runningMs);
    });
  }

  get playedMs(): number {
    return this.view.peek().won ? (this.times.at(-1) ?? 0) : this.runningMs;
  }

  get game(): Game {
    return {
      deal: this.from.deal,
      moves: this.view.peek().record,
      times_ms: [...this.times],
      played_ms: this.playedMs,
      offline: this.offline,
      cells: this.cells.peek(),
    };
  }

  override move(move: Move, cell?: number): Reason | null {
    const { won, record } = this.view.peek();
    if (won) return "already_finished";
    return record.length < this.from.deal.most_moves ? super.move(move, cell) : "too_many_moves";
  }

  private get runningMs(): number {
    return this.from.played_ms + Math.round(performance.now() - this.since);
  }
}
