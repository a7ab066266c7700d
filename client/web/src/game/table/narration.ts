/** What is heard as the game changes: sounds for everybody, and words for a screen reader. */

import { announce } from "../../browser/announce";
import { sound } from "../../ui/sound";
import { t } from "../../words/wording";
import { DRAW, EACH_COLUMN, FOUNDATION, partsOf } from "../rules/notation";
import type { View } from "../rules/view";
import { type Piles, WASTE } from "./piles";
import { cardInWords, moveInWords, pileInWords } from "./words";

/** `wins` comes only once the server has stored the win. */
export function narrate(before: View, piles: Piles, wins: boolean): void {
  const { view } = piles;
  const moves = view.record.slice(before.record.length);
  const last = moves.at(-1);
  const turned = turnedSince(before, view);
  const said: string[] = [];

  if (moves.length > 4) said.push(t("table.cards_up", { count: view.cardsUp }));
  else said.push(...moves.map(moveInWords));
  said.push(...turned);
  const top = view.face(view.waste.at(-1));
  if (top && top !== before.face(before.waste.at(-1))) said.push(pileInWords(piles, WASTE));
  if (last === DRAW && !view.waste.length) said.push(t("table.turned_over"));
  if (wins) said.push(t("table.won"));
  if (said.length) announce(`${said.join(". ")}.`);

  if (wins) sound("win");
  else if (last === DRAW) sound("draw");
  else if (last) sound(partsOf(last)?.target === FOUNDATION ? "up" : "place");
  else if (turned.length) sound("turn");
}

/** A card is told of when its face shows, which may be a moment after the move that turned it. */
function turnedSince(before: View, view: View): string[] {
  return EACH_COLUMN.flatMap((column) => {
    const [slot] = view.faceUp(column);
    const card = view.face(slot);
    if (slot === undefined || !card) return [];
    const wasHidden = before.column(column).slice(0, before.hidden[column]).includes(slot);
    if (before.face(slot) && !wasHidden) return [];
    return t("table.turned", { number: column + 1, card: cardInWords(card) });
  });
}
