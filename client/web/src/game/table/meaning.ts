/** What the player means by a tap, a drop, a key or a button, as a move in the present position. */

import {
  DRAW,
  FOUNDATION,
  KING,
  type Move,
  moveOf,
  RESTART,
  rankOf,
  UNDO,
} from "../rules/notation";
import type { Pile, Slot } from "../rules/view";
import { cellOf, isCell, isColumn, type Piles, type Place, targetOf } from "./piles";

export type MoveIntent =
  | { type: "draw" | "undo" | "restart" }
  /** To its foundation, else to the leftmost useful column. */
  | { type: "tap_card"; slot: Slot }
  /** The pile's last card if that can go up, else its longest run that can move. */
  | { type: "tap_pile"; place: Place }
  /** On the first of these places that takes the card. */
  | { type: "drop"; slot: Slot; places: Place[] }
  /** Whichever card of these piles fits. No two cards of one pile fit the same place. */
  | { type: "carry"; from: Place[]; to: Place };

/** Why nothing happens: a reason of the rules, or one of the table's own. */
export interface Rejection {
  reason: string;
  /** The cards that shake. */
  slots: Pile;
}

/** An Ace that goes up has the `cell` that it was put on. */
export type Meaning = { move: Move; cell?: number } | Rejection;

/** The answer depends on a face that is on its way from the server. */
export const FACE_UNKNOWN = "card_not_seen";

const PLAIN_MOVES = { draw: DRAW, undo: UNDO, restart: RESTART };

export function meaningOf(intent: MoveIntent, piles: Piles): Meaning {
  switch (intent.type) {
    case "tap_card":
      // A foundation lies where a hasty finger goes, and taking a card down is seldom meant.
      if (isCell(piles.placeOf(intent.slot))) return { reason: "drag_down", slots: [] };
      return bestMove(piles, [intent.slot]);
    case "tap_pile":
      return bestMove(piles, piles.movable(intent.place));
    case "drop":
      return firstLegal(piles, [intent.slot], intent.places);
    case "carry": {
      const { from, to } = intent;
      const slots = from.flatMap((place) => piles.movable(place).slice(isCell(to) ? -1 : 0));
      return firstLegal(piles, slots, [to]);
    }
    default:
      return checked(piles, PLAIN_MOVES[intent.type], []);
  }
}

/** Only places that the player can see count, so a tap never waits for another card's face. */
function bestMove(piles: Piles, slots: Pile): Meaning {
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
  if (best) return { move: moveOf(best.card, best.target) };
  return { reason: piles.view.face(first) ? "nowhere_to_go" : FACE_UNKNOWN, slots: run };
}

/** With no legal move, it waits for a face if one may help, and else rejects the first of all. */
function firstLegal(piles: Piles, slots: Pile, places: Place[]): Meaning {
  const meanings = slots.flatMap((slot) =>
    places.map((place): Meaning => {
      const [card, run] = [piles.view.face(slot), piles.runFrom(slot)];
      if (!card) return { reason: FACE_UNKNOWN, slots: run };
      return checked(piles, moveOf(card, targetOf(place)), run, cellOf(place));
    }),
  );
  return (
    meanings.find((meaning) => "move" in meaning) ??
    meanings.find(awaitsFace) ??
    meanings[0] ?? { reason: "empty_pile", slots: [] }
  );
}

function checked({ view }: Piles, move: Move, slots: Pile, cell?: number): Meaning {
  const reason = view.faultIn(move);
  return reason ? { reason, slots } : { move, cell };
}

const awaitsFace = (meaning: Meaning) => "reason" in meaning && meaning.reason === FACE_UNKNOWN;
