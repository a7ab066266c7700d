/** The table in the player's language, for screen readers and notices. */

import { type Key, reasonText, t } from "../../words/wording";
import { type Card, FOUNDATION, type Move, partsOf } from "../rules/notation";
import type { Pile, View } from "../rules/view";
import { cellOf, EACH_PLACE, isCell, type Piles, type Place, STOCK, WASTE } from "./piles";

/** What the table objects to by itself. All other reasons are the rules' or the server's. */
const OWN_REASONS: Record<string, Key> = {
  drag_down: "table.drag_down",
  empty_pile: "table.empty_pile",
  face_late: "table.face_late",
  nothing_safe: "table.nothing_safe",
  nowhere_to_go: "table.nowhere_to_go",
};

export function reasonInWords(reason: string): string {
  const own = OWN_REASONS[reason];
  return own ? t(own) : reasonText(reason);
}

export function cardInWords(card: Card | null): string {
  if (!card) return t("table.turning");
  const [rank, suit] = [`table.rank_${card[0]}`, `table.suit_${card[1]}`] as [Key, Key];
  return t("table.card", { rank: t(rank), suit: t(suit) });
}

export function cardsInWords(view: View, slots: Pile): string {
  return slots.map((slot) => cardInWords(view.face(slot))).join(", ") || t("table.empty");
}

/** A move as an instruction or a caption: "Nine of hearts to column 3". */
export function moveInWords(move: Move): string {
  const parts = partsOf(move);
  if (!parts) return t(`table.move_${move}` as Key);
  const values = { card: cardInWords(parts.card), number: parts.target + 1 };
  return t(parts.target === FOUNDATION ? "table.move_up" : "table.move_to_column", values);
}

export function pileInWords(piles: Piles, place: Place): string {
  const { view } = piles;
  if (place === STOCK) {
    if (view.stock.length) return t("table.stock", { count: view.stock.length });
    return t(view.waste.length ? "table.stock_empty" : "table.stock_spent");
  }
  if (place === WASTE) {
    const shown = view.waste.slice(-view.rules.draw).reverse();
    return t("table.waste", { cards: cardsInWords(view, shown) });
  }
  const cards = cardsInWords(view, piles.movable(place));
  if (isCell(place)) return t("table.foundation", { number: cellOf(place) + 1, cards });
  const count = view.hidden[place] ?? 0;
  return t(count ? "table.column_hidden" : "table.column", { number: place + 1, count, cards });
}

export function tableInWords(piles: Piles): string {
  return EACH_PLACE.map((place) => pileInWords(piles, place)).join(". ");
}
