/** Holds the port to the Python rules. scripts/vectors.py asks the same questions. */

import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { finishingMoves, safeMovesUp } from "./finish";
import { DECK_SIZE, DRAW, EACH_COLUMN, FOUNDATION, moveOf, RANKS, SUITS, UNDO } from "./notation";
import { shareDone } from "./progress";
import { isStuck } from "./stuck";
import { games } from "./vectors.json";
import { type GameRules, View } from "./view";

const CARDS = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const CARDS_TRIED = 3;

const QUESTIONS = {
  table: (view: View) =>
    [
      ...view.columns,
      ...view.foundations,
      view.stock,
      view.waste,
      view.hidden,
      [view.cardsUp, view.mostUp, Number(view.canUndo), Number(view.won)],
      view.faces.map((card) => card ?? "?"),
    ].map(String),
  legal: (view: View) => view.legalMoves(),
  refusals: (view: View) => {
    const first = (view.record.length * CARDS_TRIED) % DECK_SIZE;
    const moves = [...CARDS, ...CARDS]
      .slice(first, first + CARDS_TRIED)
      .flatMap((card) => [...EACH_COLUMN, FOUNDATION].map((target) => moveOf(card, target)));
    return [DRAW, UNDO, "9H>8", ...moves].flatMap((move) => view.faultIn(move) ?? []);
  },
  finishing: (view: View) => finishingMoves(view) ?? [],
  safe: safeMovesUp,
  stuck: (view: View) => (isStuck(view) ? ["stuck"] : []),
  lane: ({ cardsUp, hidden }: View) => {
    const allHidden = hidden.reduce((sum, count) => sum + count);
    return [Math.floor(1e6 * shareDone(cardsUp, allHidden))];
  },
};

function positionsOf({ deck, undo, draw, lag, moves }: (typeof games)[number]): View[] {
  const rules = { undo, draw } as GameRules;
  const game = View.ofDeck(deck.split(" "), [], rules);
  const view = new View(game.cardsSeen(), [], rules);
  return moves.split(" ").map((move) => {
    game.play(move);
    view.play(move);
    if (view.record.length % lag === 0) view.learn(game.cardsSeen());
    return view.copy();
  });
}

const positions = games.map(positionsOf);

test.each(Object.keys(QUESTIONS) as (keyof typeof QUESTIONS)[])(
  "the port agrees with Python at every position: %s",
  { timeout: 60_000 },
  (question) => {
    const digests = positions.map((views) => {
      const answers = views.map((view) => QUESTIONS[question](view).join(" "));
      return createHash("sha256").update(answers.join("\n")).digest("hex").slice(0, 12);
    });
    expect(digests).toEqual(games.map((game) => game[question]));
  },
);
