import "./hint-arrow.css";
import { DRAW, type Move } from "../rules/notation";
import type { Layout, Point } from "./layout";
import { type Place, STOCK, WASTE } from "./piles";

/** How far the arrow bows out, as a share of its length. */
const BOW = 0.18;

/** Shows a move: a dot on the card to move, and an arrow to where it goes. */
export function HintArrow({ layout, move }: { layout: Layout; move: Move | null }) {
  const ends = move && endsOf(layout, move);
  if (!ends) return null;
  const [from, to] = ends;
  const [across, down] = [to.x - from.x, to.y - from.y];
  // Always downwards, away from the ranks at the cards' tops.
  const bow = across < 0 ? -BOW : BOW;
  const via = { x: from.x + across / 2 - down * bow, y: from.y + down / 2 + across * bow };
  const unit = Math.max(2.5, layout.card.width / 20);
  const heading = Math.atan2(to.y - via.y, to.x - via.x);
  const barb = (turn: number) =>
    `${to.x - 3.5 * unit * Math.cos(heading + turn)} ${to.y - 3.5 * unit * Math.sin(heading + turn)}`;
  const line = `M${from.x} ${from.y}Q${via.x} ${via.y} ${to.x} ${to.y}`;
  const d = `${line}M${barb(0.55)}L${to.x} ${to.y} ${barb(-0.55)}`;
  return (
    <svg key={move} class="hint-arrow" aria-hidden="true">
      <path d={d} stroke-width={unit + 3} />
      <path d={d} stroke-width={unit} />
      <circle cx={from.x} cy={from.y} r={1.8 * unit} />
    </svg>
  );
}

function endsOf(layout: Layout, move: Move): [Point, Point] | null {
  const { piles, card } = layout;
  const { slots, place } = piles.markedBy(move);
  if (place === null) return null;
  const on = (pile: Place, index = piles.at(pile).length - 1) => {
    const { x, y } = layout.corner(pile, Math.max(0, index));
    // Of a covered card only a strip shows, with its rank at the left.
    const next = index < piles.at(pile).length - 1 && layout.corner(pile, index + 1);
    return { x: x + card.width / 2, y: next ? (y + next.y) / 2 : y + card.height * 0.8 };
  };
  if (move === DRAW)
    return piles.at(STOCK).length ? [on(STOCK), on(WASTE)] : [on(WASTE), on(STOCK)];
  const [slot = -1] = slots;
  const source = piles.placeOf(slot);
  return [on(source, piles.at(source).indexOf(slot)), on(place)];
}
