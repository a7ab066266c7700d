/** A hint in the player's language. Every card in it comes from the player's own view. */

import { FOUNDATION, type Move, partsOf } from "../../game/rules/notation";
import type { View } from "../../game/rules/view";
import { cardInWords } from "../../game/table/words";
import type { Hint } from "../../wire/messages";
import { t, tOr } from "../../words/wording";

/** "Put the Queen of hearts on the King of spades." */
export function instruction(view: View, move: Move): string {
  const parts = partsOf(move);
  if (!parts) return t(view.stock.length ? "hints.draw" : "hints.turn_over");
  const card = cardInWords(parts.card);
  if (parts.target === FOUNDATION) return t("hints.put_up", { card });
  const other = view.face(view.column(parts.target).at(-1));
  return other
    ? t("hints.put_on", { card, other: cardInWords(other) })
    : t("hints.put_in_empty", { card });
}

/** "That turns over a hidden card." A server of another version may give only the tip. */
export function purpose({ why, card, tip }: Hint): string {
  return tOr(`hints.why_${why}`, tOr(`tips.${tip}`, ""), { card: cardInWords(card) });
}

/** "From the waste to column 3." A draw needs no route. */
export function route(view: View, move: Move): string {
  const parts = partsOf(move);
  if (!parts) return "";
  const slot = view.faces.indexOf(parts.card);
  const column = view.columns.findIndex((pile) => pile.includes(slot));
  const source = view.waste.includes(slot)
    ? t("hints.waste")
    : named(column < 0 ? FOUNDATION : column);
  return t("hints.route", { source, target: named(parts.target) });
}

function named(place: number): string {
  return place === FOUNDATION ? t("hints.foundation") : t("hints.column", { number: place + 1 });
}
