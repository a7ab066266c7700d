/** Each side of a card as SVG, in a box of 100 by 140. */

import { RANK_STROKES, rose, SUIT_SHAPES } from "../../ui/shapes";
import { type Card, rankOf, suitOf } from "../rules/notation";
import PATTERN from "./back.svg?raw";
import { BELT, figureOf, type Stroke } from "./courts";
import type { Look, Print } from "./look";

interface Index {
  /** The rank's top left corner, and its size across and down. */
  rank: [x: number, y: number, across: number, down: number];
  /** The suit's middle, and its size. */
  suit: [x: number, y: number, size: number];
  /** The suit's middle on a card that shows only its left edge. */
  fanned: [x: number, y: number];
}

const INDICES: Record<Print, Index> = {
  full: { rank: [7.9, 8, 0.74, 0.74], suit: [84.8, 16.1, 0.9], fanned: [14.8, 38.1] },
  bold: { rank: [9.2, 7.1, 1.28, 1.28], suit: [78, 21.1, 1.56], fanned: [23, 61.1] },
  tight: { rank: [8.5, 6.5, 1, 1], suit: [81.5, 17.5, 1.22], fanned: [19.5, 49.5] },
  large: { rank: [10, 8, 1.65, 1.8], suit: [76, 27, 1.9], fanned: [27, 80] },
};

/** For Two to Ten: how far below the middle the pairs of pips lie, and the single ones. */
const PIPS: Record<number, [pairs: number[], singles: number[]]> = {
  2: [[], [-28, 28]],
  3: [[], [-28, 0, 28]],
  4: [[-28, 28], []],
  5: [[-28, 28], [0]],
  6: [[-28, 0, 28], []],
  7: [[-28, 0, 28], [-14]],
  8: [
    [-28, 0, 28],
    [-14, 14],
  ],
  9: [[-30, -10, 10, 30], [0]],
  10: [
    [-30, -10, 10, 30],
    [-20, 20],
  ],
};

/** A face, or the back. A card in the waste's fan has only its index, down the left edge. */
export function artOf(card: Card | null, look: Look, isFanned = false): string {
  if (!card) return back(look);
  const top = index(card, look.print, isFanned);
  if (isFanned) return inked(card, look, top);
  if (look.print === "large") return inked(card, look, pip(card, 50, 97, 3) + top);
  if (look.print !== "full") return inked(card, look, emblem(card) + top);
  return inked(card, look, fullArt(card, look) + top + group("rotate(180 50 70)", top));
}

/** Art on paper as an image's address. It spans `cards` boxes across and down, in so many pixels. */
export function imageOf(art: string, look: Look, cards = [1, 1], pixels = [200, 280]): string {
  const [across = 1, down = 1] = cards;
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${pixels[0]}" height="${pixels[1]}"` +
    ` viewBox="0 0 ${100 * across} ${140 * down}" preserveAspectRatio="none">` +
    `<rect width="100%" height="100%" fill="${look.paper}"/>${art}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

export const group = (transform: string, art: string) => `<g transform="${transform}">${art}</g>`;

function back(look: Look): string {
  const cloth = `<rect x="3" y="3" width="94" height="134" rx="5.5" fill="${look.back}"/>`;
  return look.print === "large" ? cloth : cloth + PATTERN;
}

function inked(card: Card, { inks }: Look, art: string): string {
  const pen = 'fill="currentColor" stroke-linecap="round" stroke-linejoin="round"';
  return `<g color="${inks[suitOf(card)]}" ${pen}>${art}</g>`;
}

function index(card: Card, print: Print, isFanned: boolean): string {
  const { rank, suit, fanned } = INDICES[print];
  const [x, y, across, down] = rank;
  const strokes = painted([["currentColor", RANK_STROKES[rankOf(card) - 1] ?? "", 4]]);
  return (
    group(`translate(${x} ${y}) scale(${across} ${down})`, strokes) +
    (isFanned ? pip(card, ...fanned, suit[2]) : pip(card, ...suit))
  );
}

function emblem(card: Card): string {
  const figure = figureOf(card);
  if (!figure.length) return pip(card, 50, 91, 3.3);
  return group("translate(50 136) scale(1.3)", painted(figure));
}

function fullArt(card: Card, { paper }: Look): string {
  const figure = painted(figureOf(card));
  if (figure) {
    return group("translate(50 70)", figure + group("rotate(180)", figure) + painted(BELT));
  }
  const pips = PIPS[rankOf(card)];
  if (!pips) return pip(card, 50, 70, 2.8) + painted([[paper, rose(50, 69, 9.5)]]);
  const [pairs, singles] = pips;
  const size = rankOf(card) > 6 ? 0.86 : 1;
  const at = (x: number, below: number) => pip(card, x, 70 + below, below > 0 ? -size : size);
  return [...pairs.map((y) => at(29, y) + at(71, y)), ...singles.map((y) => at(50, y))].join("");
}

/** A negative size turns the pip upside down. */
function pip(card: Card, x: number, y: number, size: number): string {
  return `<path d="${SUIT_SHAPES[suitOf(card)]}" transform="translate(${x} ${y}) scale(${size})"/>`;
}

function painted(strokes: Stroke[]): string {
  const paint = (colour: string, width?: number) =>
    width ? `fill="none" stroke="${colour}" stroke-width="${width}"` : `fill="${colour}"`;
  return strokes.map(([colour, d, width]) => `<path d="${d}" ${paint(colour, width)}/>`).join("");
}
