/** Where every card lies in a box of a given size. Drawing and hit testing both ask here. */

import { largePrint, leftHanded } from "../../browser/preferences";
import { CARD_HEIGHT, INDEX_HEIGHT, type Print } from "../cards/look";
import { COLUMNS, EACH_COLUMN } from "../rules/notation";
import type { Slot } from "../rules/view";
import {
  cellOf,
  EACH_CELL,
  EACH_PLACE,
  isCell,
  isColumn,
  type Piles,
  type Place,
  STOCK,
  WASTE,
} from "./piles";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Box = Point & Size;

// Lengths in card widths.
const LEAST = { pitch: 1.075, margin: 0.07, gap: 0.14, hiddenStep: 0.05 };
const MOST = { pitch: 1.3, margin: 0.2, gap: 0.32 };
// Bold cards are narrow with height to spare, so their columns open wide enough for a thumb.
const MOST_STEP: Record<Print, number> = { full: 0.305, bold: 0.8, tight: 0.42, large: 0.8 };
const MOST_HIDDEN_STEP: Record<Print, number> = { full: 0.15, bold: 0.3, tight: 0.15, large: 0.2 };
const FAN_STEP: Record<Print, number> = { full: 0.31, bold: 0.5, tight: 0.42, large: 0.55 };
const ROOMY_WIDTH = 8.1;
const STOCK_STEP = 0.008;
const CARDS_IN_A_STEP = 3;

// Card widths in pixels.
const WIDEST = 136;
const WIDEST_IN_LARGE_PRINT = 160;
const NARROWEST_WITH_PIPS = 76;
const WIDEST_THAT_MAY_SHRINK = 72;

const between = (least: number, most: number, share: number) =>
  least + (most - least) * Math.max(0, Math.min(1, share));

/** The least height of the table, in card widths, with a column of this many cards. */
function heightFor(hidden: number, faceUp: number, print: Print): number {
  const steps = hidden * LEAST.hiddenStep + (faceUp - 1) * INDEX_HEIGHT[print];
  return 2 * (LEAST.margin + CARD_HEIGHT) + LEAST.gap + steps;
}

const longest = (print: Print) => heightFor(6, 13, print);

/** A column that most games reach, and few pass. */
const usual = (print: Print) => heightFor(4, 7, print);

/**
 * Cards are sized so that the longest possible column fits. On a phone held sideways and in large
 * print that would make them small all game, so there they are larger until a column grows long.
 */
function fitCards({ width, height }: Size, { view }: Piles, large: boolean): [number, Print] {
  const across = width / (COLUMNS * LEAST.pitch + LEAST.margin);
  const shrinking = (widest: number, print: Print): [number, Print] => {
    const columns = EACH_COLUMN.map((n) =>
      heightFor(view.hidden[n] ?? 0, view.faceUp(n).length, print),
    );
    return [Math.min(across, widest, height / Math.max(usual(print), ...columns)), print];
  };
  if (large) return shrinking(WIDEST_IN_LARGE_PRINT, "large");
  const full = Math.min(WIDEST, width / ROOMY_WIDTH, height / (longest("full") + MOST.margin));
  if (full >= NARROWEST_WITH_PIPS) return [full, "full"];
  if (across * longest("bold") <= height) return [across, "bold"];
  return shrinking(WIDEST_THAT_MAY_SHRINK, "tight");
}

interface Options {
  leftHanded?: boolean;
  largePrint?: boolean;
}

/** The layout that the player's settings ask for. */
export const layoutFor = (size: Size, piles: Piles) =>
  new Layout(size, piles, { leftHanded: leftHanded.value, largePrint: largePrint.value });

export class Layout {
  readonly card: Size;
  readonly print: Print;
  private readonly leftHanded: boolean;
  private readonly pitch: number;
  private readonly top: number;
  private readonly columnsTop: number;

  constructor(
    readonly size: Size,
    readonly piles: Piles,
    { leftHanded = false, largePrint = false }: Options = {},
  ) {
    this.leftHanded = leftHanded;
    const [fitted, print] = fitCards(size, piles, largePrint);
    const width = Math.max(1, Math.floor(fitted));
    this.card = { width, height: Math.round(width * CARD_HEIGHT) };
    this.print = print;
    // Columns stay where they are when the cards shrink.
    const mayShrink = print === "tight" || print === "large";
    const widest = mayShrink ? Math.max(width, size.height / usual(print)) : width;
    const margin = width * (print === "full" ? MOST.margin : LEAST.margin);
    this.pitch = Math.min((size.width - margin) / COLUMNS, MOST.pitch * widest);
    const spare = (size.height / width - longest(print)) / (MOST.margin + MOST.gap);
    this.top = width * between(LEAST.margin, MOST.margin, spare);
    this.columnsTop = this.top + this.card.height + width * between(LEAST.gap, MOST.gap, spare);
  }

  /** The top left corner of the card at `index` in a place, or of the empty place. */
  corner(place: Place, index = 0): Point {
    const x = (this.size.width - this.card.width) / 2 + (this.gridColumn(place) - 3) * this.pitch;
    if (isColumn(place)) return { x, y: this.columnsTop + this.offsetInColumn(place, index) };
    if (place === WASTE) return { x: x + this.fanned(index), y: this.top };
    const steps = place === STOCK ? Math.floor(index / CARDS_IN_A_STEP) : 0;
    return { x, y: this.top - steps * STOCK_STEP * this.card.width };
  }

  /** The box round all that lies in a place. */
  outline(place: Place): Box {
    const first = this.corner(place);
    if (place === STOCK) return { ...first, ...this.card };
    const last = this.corner(place, Math.max(0, this.piles.at(place).length - 1));
    return {
      ...first,
      width: last.x - first.x + this.card.width,
      height: last.y - first.y + this.card.height,
    };
  }

  /** What a finger at this point means. The gaps beside a pile belong to it. */
  hit(point: Point): { place: Place; slot: Slot | undefined } | null {
    const reach = Math.min(this.pitch - this.card.width, this.card.width / 2) / 2;
    const place = EACH_PLACE.find((place) => {
      const { x, y, width, height } = this.outline(place);
      const across = point.x >= x - reach && point.x <= x + width + reach;
      return across && point.y >= y - reach && point.y <= y + height + reach;
    });
    if (place === undefined) return null;
    const pile = this.piles.at(place);
    const first = this.corner(place);
    const slot = pile.findLast((_, index) => {
      const { x, y } = this.corner(place, index);
      return x <= Math.max(point.x, first.x) && y <= Math.max(point.y, first.y);
    });
    return { place, slot };
  }

  /** The columns and cells under a card dropped with its corner here, most overlap first. */
  under({ x, y }: Point): Place[] {
    const { width, height } = this.card;
    const overlap = (place: Place) => {
      const corner = this.corner(place);
      // A column takes drops all the way down, however short it is.
      const bottom = isColumn(place) ? Number.POSITIVE_INFINITY : corner.y + height;
      const down = Math.min(y + height, bottom) - Math.max(y, corner.y);
      return Math.max(0, width - Math.abs(x - corner.x)) * Math.max(0, down);
    };
    return [...EACH_CELL, ...EACH_COLUMN]
      .filter((place) => overlap(place) > 0)
      .sort((one, other) => overlap(other) - overlap(one));
  }

  /** Left-handed, the top row is mirrored. The fan still opens to the right, to show its ranks. */
  private gridColumn(place: Place): number {
    if (isColumn(place)) return place;
    if (isCell(place)) return cellOf(place) + (this.leftHanded ? 0 : 3);
    if (place === STOCK) return this.leftHanded ? 6 : 0;
    const fan =
      ((this.piles.view.rules.draw - 1) * FAN_STEP[this.print] * this.card.width) / this.pitch;
    return this.leftHanded ? 5 - fan : 1;
  }

  private fanned(index: number): number {
    const { waste, rules } = this.piles.view;
    const beneath = Math.max(0, waste.length - rules.draw);
    return Math.max(0, index - beneath) * FAN_STEP[this.print] * this.card.width;
  }

  /** How far down its column a card lies. A long column closes up, but never over an index. */
  private offsetInColumn(column: Place, index: number): number {
    const { width, height } = this.card;
    const hidden = this.piles.view.hidden[column] ?? 0;
    const last = this.piles.at(column).length - 1;
    const reach = (to: number, share: number) =>
      Math.min(to, hidden) * between(LEAST.hiddenStep, MOST_HIDDEN_STEP[this.print], share) +
      Math.max(0, to - hidden) * between(INDEX_HEIGHT[this.print], MOST_STEP[this.print], share);
    if (last < 1) return 0;
    const room = (this.size.height - this.columnsTop - height) / width - LEAST.margin;
    return width * reach(index, (room - reach(last, 0)) / (reach(last, 1) - reach(last, 0)));
  }
}
