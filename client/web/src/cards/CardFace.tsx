import { type Card, rankOf, suitOf } from "../game/notation";
import { fourColour } from "../preferences";
import { BELT, figureOf, type Stroke } from "./courts";
import { RANK_STROKES, rose, SUIT_SHAPES } from "./shapes";
import "./cards.css";

/**
 * `full` has every pip and both heads. Small cards have one large emblem instead, under an
 * index that is `bold` where columns have room and `tight` where they do not.
 */
export type Print = "full" | "bold" | "tight";

/** How much of its top a card must show for its index to be read, in card widths. */
export const INDEX_HEIGHT: Record<Print, number> = { full: 0.27, bold: 0.41, tight: 0.32 };

const INDEX_SCALE: Record<Print, number> = { full: 0.74, bold: 1.28, tight: 1 };
const UPSIDE_DOWN = "rotate(180 50 70)";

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

/** Fills the width of its box. It is a picture only: whoever shows it names it. */
export function CardFace({ card, print = "full" }: { card: Card; print?: Print }) {
  const colours = fourColour.value ? "four" : "two";
  return (
    <svg
      class="card-face"
      viewBox="0 0 100 140"
      data-suit={card[1]}
      data-colours={colours}
      data-print={print}
      aria-hidden="true"
    >
      <g class="card-art">{print === "full" ? fullArt(card) : emblem(card)}</g>
      <g class="card-index">{index(card, print)}</g>
      {print === "full" && <g transform={UPSIDE_DOWN}>{index(card, print)}</g>}
    </svg>
  );
}

function index(card: Card, print: Print) {
  const scale = INDEX_SCALE[print];
  const top = print === "full" ? 8 : 4.5 + 2 * scale;
  return (
    <>
      <path
        class="card-rank"
        d={RANK_STROKES[rankOf(card) - 1]}
        transform={`translate(${6 + 2.5 * scale} ${top}) scale(${scale})`}
      />
      <g class="card-suit">{pip(card, 94 - 12.5 * scale, top + 11 * scale, 1.22 * scale)}</g>
    </>
  );
}

function emblem(card: Card) {
  const figure = figureOf(card);
  if (!figure.length) return pip(card, 50, 91, 3.3);
  return <g transform="translate(50 136) scale(1.3)">{painted(figure)}</g>;
}

function fullArt(card: Card) {
  const figure = figureOf(card);
  if (figure.length) {
    return (
      <g transform="translate(50 70)">
        {painted(figure)}
        <g transform="rotate(180)">{painted(figure)}</g>
        {painted(BELT)}
      </g>
    );
  }
  const pips = PIPS[rankOf(card)];
  if (!pips) {
    return [pip(card, 50, 70, 2.8), <path key="rose" class="card-inlay" d={rose(50, 69, 9.5)} />];
  }
  const [pairs, singles] = pips;
  const size = rankOf(card) > 6 ? 0.86 : 1;
  const at = (x: number, below: number) => pip(card, x, 70 + below, below > 0 ? -size : size);
  return [...pairs.flatMap((y) => [at(29, y), at(71, y)]), ...singles.map((y) => at(50, y))];
}

/** A negative size turns the pip upside down. */
function pip(card: Card, x: number, y: number, size: number) {
  return <path d={SUIT_SHAPES[suitOf(card)]} transform={`translate(${x} ${y}) scale(${size})`} />;
}

function painted(strokes: Stroke[]) {
  return strokes.map(([colour, path, width]) => (
    <path
      key={path}
      d={path}
      fill={width ? "none" : colour}
      stroke={width ? colour : undefined}
      stroke-width={width}
    />
  ));
}
