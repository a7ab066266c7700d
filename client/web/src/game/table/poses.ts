/** How each of the 52 cards is to be drawn in one frame. */

import type { Draw } from "../../wire/messages";
import { DECK_SIZE, KING } from "../rules/notation";
import type { Slot } from "../rules/view";
import type { Layout, Point } from "./layout";
import { cellOf, EACH_PLACE, isCell, isColumn, type Place, STOCK, WASTE } from "./piles";

/** A card in the player's hand, and where its corner is. */
export interface Drag extends Point {
  slot: Slot;
}

export interface Pose extends Point {
  place: Place;
  index: number;
  /** Higher for a card that arrived later, so that a flying card passes over all others. */
  layer: number;
  faceUp: boolean;
  /**
   * `hidden` is face down in a column, `stock` shows of the stock, `fanned` shows only its left
   * edge, `stacked` is one of many, and `buried` is not drawn.
   */
  lie: "open" | "hidden" | "stock" | "fanned" | "stacked" | "buried" | "dragged";
  delayMs: number;
  turn: number;
  scale: number;
}

const MS_BETWEEN_RANKS = 60;
const MS_BETWEEN_DRAWN_CARDS = 25;

/** The poses by slot. A card that lies as it did before keeps the very same pose. */
export function posesFor(layout: Layout, before: Pose[], drag: Drag | null): Pose[] {
  const { piles } = layout;
  const { draw } = piles.view.rules;
  const dragged = drag ? piles.runFrom(drag.slot) : [];
  let topLayer = Math.max(0, ...before.map((pose) => pose.layer));
  const poses: Pose[] = [];
  const moved: Pose[] = [];
  for (const place of EACH_PLACE) {
    const pile = piles.at(place);
    const lying = pile.filter((slot) => !dragged.includes(slot)).length;
    const hidden = place === STOCK ? pile.length : (piles.view.hidden[place] ?? 0);
    let beneath = 0;
    pile.forEach((slot, index) => {
      const old = before[slot];
      const lie = index < lying ? lieOf(place, index, lying, hidden, draw) : "dragged";
      const stays = old?.place === place && old.index === index;
      const lifted = lie === "dragged" && old?.lie !== lie;
      beneath = stays && !lifted && old.layer > beneath ? old.layer : ++topLayer;
      let { x, y } = layout.corner(place, index);
      if (drag && lie === "dragged") {
        x = drag.x;
        y += drag.y - layout.corner(place, lying).y;
      }
      const [layer, faceUp] = [beneath, index >= hidden];
      const unmoved = stays && old.x === x && old.y === y && old.layer === layer;
      if (unmoved && old.lie === lie && old.faceUp === faceUp) {
        poses[slot] = old;
        return;
      }
      const pose = { x, y, place, index, layer, faceUp, lie, delayMs: 0, turn: 0, scale: 1 };
      poses[slot] = pose;
      if (old && !stays) moved.push(pose);
    });
  }
  stagger(moved, draw);
  if (piles.view.faces.some(Boolean)) return poses;
  // Before the deal, as during a countdown, the whole deck waits on the stock.
  return poses.map((pose) =>
    pose.place === STOCK
      ? pose
      : { ...pose, ...layout.corner(STOCK), layer: 0, faceUp: false, lie: "buried" },
  );
}

function lieOf(
  place: Place,
  index: number,
  lying: number,
  hidden: number,
  draw: Draw,
): Pose["lie"] {
  // The stock's depth shows by its bottom card.
  if (place === STOCK) return index === 0 || index === lying - 1 ? "stock" : "buried";
  if (isColumn(place)) return index < hidden ? "hidden" : "open";
  if (index === lying - 1) return "open";
  if (isCell(place)) return index ? "stacked" : "open";
  if (index >= lying - draw) return "fanned";
  // The fan before the last draw must show until the new one has landed on it.
  return index >= lying - 2 * draw ? "stacked" : "buried";
}

/** Many moves can be made in one frame. They are shown one after another. */
function stagger(moved: Pose[], draw: Draw): void {
  const goingUp = moved.filter((pose) => isCell(pose.place));
  goingUp.sort((one, other) => one.index - other.index);
  const gap = Math.min(MS_BETWEEN_RANKS, (KING * MS_BETWEEN_RANKS) / goingUp.length);
  goingUp.forEach((pose, n) => {
    pose.delayMs = n * gap;
  });
  const drawn = moved.filter((pose) => pose.place === WASTE);
  if (drawn.length > draw) return;
  drawn.forEach((pose, n) => {
    pose.delayMs = n * MS_BETWEEN_DRAWN_CARDS;
  });
}

/** A won game: the cards leave the foundations and form a wreath round the table's middle. */
export function wreathOf({ size, card }: Layout, poses: Pose[]): Pose[] {
  const span = Math.min(size.width, size.height);
  const scale = Math.min(1, span / (4.2 * card.height));
  const radius = Math.min(0.47 * span, 2.6 * card.height) - (scale * card.height) / 2;
  return poses.map((pose) => {
    const order = cellOf(pose.place) * KING + pose.index;
    const turn = order / DECK_SIZE;
    return {
      ...pose,
      x: (size.width - card.width) / 2 + radius * Math.sin(2 * Math.PI * turn),
      y: (size.height - card.height) / 2 - radius * Math.cos(2 * Math.PI * turn),
      layer: order + 1,
      lie: "open",
      delayMs: (KING - pose.index) * 45 + cellOf(pose.place) * 11,
      turn,
      scale,
    };
  });
}
