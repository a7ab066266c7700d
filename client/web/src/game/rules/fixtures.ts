/** For tests: a stacked deck, and a game whose server answers only when told to. */

import { type Card, DECK_SIZE, type Move, RANKS, SUITS } from "./notation";
import { Play } from "./play";
import { STANDARD_RULES, View } from "./view";

/** A deck with these cards in these slots, and the rest in order. */
export function deckWith(cards: Record<number, Card>): Card[] {
  const rest = [...RANKS]
    .flatMap((rank) => [...SUITS].map((suit) => rank + suit))
    .filter((card) => !Object.values(cards).includes(card));
  return Array.from({ length: DECK_SIZE }, (_, slot) => cards[slot] ?? rest.pop() ?? "");
}

export function seatAt(deck: Card[], saveAs?: string) {
  const sent: string[] = [];
  const play = new Play({
    rules: STANDARD_RULES,
    saveAs,
    send: (n, move) => sent.push(`${n} ${move}`),
  });
  const turnedBy = (moves: Move[]) => View.ofDeck(deck, moves).cardsSeen();
  return {
    play,
    sent,
    record: () => play.view.value.record.join(" "),
    snapshot: (...moves: Move[]) => play.onTable(moves, turnedBy(moves)),
    acknowledge: (number = play.view.value.record.length) =>
      play.onAck(number, turnedBy(play.view.value.record.slice(0, number))),
  };
}
