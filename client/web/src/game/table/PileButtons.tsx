import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { EACH_COLUMN } from "../rules/notation";
import { keyFor } from "./keys";
import type { Layout } from "./layout";
import { boxStyle } from "./Marks";
import { EACH_PLACE, FIRST_CELL, isColumn, nameOf, type Place, STOCK, WASTE } from "./piles";
import { pileInWords } from "./words";

interface Props {
  layout: Layout;
  held: Place | null;
  /** Where a hint points. */
  hinted: Place | null;
  showKeys: boolean;
  onChoose: (place: Place) => void;
}

const LABELLED = [WASTE, FIRST_CELL, ...EACH_COLUMN];

/** The piles for a keyboard and a screen reader: one stop for Tab, and arrows between them. */
export function PileButtons({ layout, held, hinted, showKeys, onChoose }: Props) {
  const [current, setCurrent] = useState(STOCK);
  const stock = useRef<HTMLButtonElement>(null);
  // A screen reader keeps the keys for itself until the focus is on the table.
  useLayoutEffect(() => {
    if (document.activeElement?.matches("body, main, h1"))
      stock.current?.focus({ focusVisible: false });
  }, []);
  return (
    <>
      {EACH_PLACE.map((place) => (
        <button
          key={place}
          ref={place === STOCK ? stock : null}
          type="button"
          class="table-pile"
          name={nameOf(place)}
          tabIndex={place === current ? 0 : -1}
          aria-label={pileInWords(layout.piles, place)}
          aria-pressed={place === STOCK ? undefined : place === held}
          aria-keyshortcuts={keyFor(place)}
          data-key={showKeys && LABELLED.includes(place) ? keyFor(place) : undefined}
          data-hinted={place === hinted || undefined}
          style={{ ...boxStyle(layout.outline(place)), "--card-width": `${layout.card.width}px` }}
          onFocus={() => setCurrent(place)}
          onClick={() => onChoose(place)}
          onKeyDown={(event) => {
            const next = neighbour(layout, place, event.key);
            if (next === undefined || event.altKey || event.metaKey) return;
            event.preventDefault();
            const buttons = event.currentTarget.parentElement?.querySelectorAll("button");
            buttons?.[EACH_PLACE.indexOf(next)]?.focus();
          }}
        />
      ))}
    </>
  );
}

/** Left and right go round a row as it is drawn. Up and down go to the nearest in the other. */
function neighbour(layout: Layout, place: Place, key: string): Place | undefined {
  const x = (of: Place) => layout.corner(of).x;
  const row = (same: boolean) =>
    EACH_PLACE.filter((other) => (isColumn(other) === isColumn(place)) === same);
  if (key === "ArrowUp" || key === "ArrowDown") {
    const away = (other: Place) => Math.abs(x(other) - x(place));
    return row(false).sort((one, other) => away(one) - away(other))[0];
  }
  if (key !== "ArrowLeft" && key !== "ArrowRight") return undefined;
  const drawn = row(true).sort((one, other) => x(one) - x(other));
  return drawn.at((drawn.indexOf(place) + (key === "ArrowLeft" ? -1 : 1)) % drawn.length);
}
