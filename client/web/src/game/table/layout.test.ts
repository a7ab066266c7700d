import { expect, test } from "vitest";
import { FREE_CELLS } from "../rules/cells";
import { deckWith } from "../rules/fixtures";
import { EACH_COLUMN } from "../rules/notation";
import { View } from "../rules/view";
import { Layout } from "./layout";
import { EACH_CELL, EACH_PLACE, Piles, STOCK, WASTE } from "./piles";

const PILES = new Piles(View.ofDeck(deckWith({}), ["d", "d"]), FREE_CELLS);
const SIZES = [
  { width: 320, height: 480 },
  { width: 547, height: 375 },
  { width: 820, height: 1050 },
  { width: 2560, height: 900 },
];

test.each(SIZES)("the top row lies in order, mirrored for the left hand, at %j", (size) => {
  const rows = [
    [false, [STOCK, WASTE, ...EACH_CELL]],
    [true, [...EACH_CELL, WASTE, STOCK]],
  ] as const;
  for (const [leftHanded, topRow] of rows) {
    const layout = new Layout(size, PILES, { leftHanded });
    for (const row of [topRow, EACH_COLUMN]) {
      const edges = row.map((place) => layout.outline(place)).flatMap((b) => [b.x, b.x + b.width]);
      const all = [0, ...edges, size.width];
      expect(all).toEqual([...all].sort((one, other) => one - other));
    }
  }
});

test.each(SIZES)("a touch on a card's index means that card, at %j", (size) => {
  const layout = new Layout(size, PILES);
  const inset = 0.2 * layout.card.width;
  for (const place of EACH_PLACE.filter((place) => place !== STOCK)) {
    const pile = PILES.at(place);
    for (const slot of place === WASTE ? pile.slice(-3) : PILES.movable(place)) {
      const { x, y } = layout.corner(place, pile.indexOf(slot));
      expect(layout.hit({ x: x + inset, y: y + inset })).toEqual({ place, slot });
    }
  }
});
