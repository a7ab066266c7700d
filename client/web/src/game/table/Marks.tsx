import { useMemo } from "preact/hooks";
import { leftHanded } from "../../browser/preferences";
import { RANK_STROKES } from "../../ui/shapes";
import { activeLanguage, t } from "../../words/wording";
import type { Box, Layout } from "./layout";
import { EACH_CELL, type Place, STOCK } from "./piles";

export function boxStyle({ x, y, width, height }: Box) {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}

/** What is printed on the felt: the stock's rectangle and the four foundation cells. */
export function Marks({ layout }: { layout: Layout }) {
  const { stock, waste } = layout.piles.view;
  const spent = !stock.length && !waste.length;
  return useMemo(
    () => printed(layout, spent),
    [layout.size, layout.card.width, layout.print, spent, leftHanded.value, activeLanguage.value],
  );
}

function printed(layout: Layout, spent: boolean) {
  const mark = (place: Place, sign: string, transform?: string) => (
    <svg
      key={place}
      class="table-mark"
      viewBox="0 0 100 140"
      aria-hidden="true"
      data-spent={(place === STOCK && spent) || undefined}
      style={boxStyle({ ...layout.corner(place), ...layout.card })}
    >
      <rect x="1.5" y="1.5" width="97" height="137" rx="8" />
      <path d={sign} transform={transform} />
      {place === STOCK && spent && (
        <text x="50" y="104">
          {t("table.spent")}
        </text>
      )}
    </svg>
  );
  return (
    <>
      {mark(STOCK, spent ? "M38 46 62 70M62 46 38 70" : "M70 72A20 20 0 1 1 62 56M63 43V57H49")}
      {EACH_CELL.map((cell) => mark(cell, RANK_STROKES[0] ?? "", "translate(37 53) scale(1.5)"))}
    </>
  );
}
