import { signal } from "@preact/signals";
import { type Move, RESTART, UNDO } from "../../game/rules/notation";
import { Play } from "../../game/rules/play";
import { load } from "../../game/rules/saved";
import { STANDARD_RULES, View } from "../../game/rules/view";
import type { Draw, Reason } from "../../wire/messages";
import { deckFor, leadsToWin, lessonAt, nextMove } from "./lessons";

/** Why the guide holds back a move that the rules allow. */
export type Held = "not_yet" | "no_undo" | "dead_end";

/** A local game that takes only moves after which the guide can still lead to a win. */
export class GuidedPlay extends Play {
  /** Until the next move is made. It is a new object each time, so that a repeat is said again. */
  readonly held = signal<{ why: Held } | null>(null);

  /** An unfinished game that is saved under `saveAs` goes on. */
  constructor(draw: Draw, saveAs?: string) {
    const [deck, rules] = [deckFor(draw), { ...STANDARD_RULES, draw }];
    super({ rules, saveAs });
    const saved = saveAs && load(saveAs, rules, deck)?.view;
    this.show(saved && !saved.won ? saved : View.ofDeck(deck, [], rules), 0);
  }

  override move(move: Move, cell?: number): Reason | null {
    const why = whyHeld(this.view.peek(), move);
    this.held.value = why && { why };
    // A move that is held back breaks no rule, so the table has nothing to add.
    return why ? null : super.move(move, cell);
  }
}

function whyHeld(view: View, move: Move): Held | null {
  if (move === UNDO || move === RESTART) return "no_undo";
  if (view.faultIn(move) || move === nextMove(view)) return null;
  if (lessonAt(view) !== "alone") return "not_yet";
  const after = view.copy();
  after.play(move);
  return leadsToWin(after) ? null : "dead_end";
}
