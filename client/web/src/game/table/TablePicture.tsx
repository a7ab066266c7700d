import { useRef } from "preact/hooks";
import { cellsFor, FREE_CELLS } from "../rules/cells";
import type { Move } from "../rules/notation";
import type { View } from "../rules/view";
import { Cards } from "./Cards";
import { useSize } from "./hooks";
import { layoutFor } from "./layout";
import { Marks } from "./Marks";
import { Piles } from "./piles";
import { tableInWords } from "./words";
import "./table.css";

/** A table to look at. Given another view, its cards fly to their new places. */
export function TablePicture({ view, hint = null }: { view: View; hint?: Move | null }) {
  const element = useRef<HTMLDivElement>(null);
  const size = useSize(element);
  const cells = useRef(FREE_CELLS);
  cells.current = cellsFor(view, cells.current);
  const piles = new Piles(view, cells.current);
  const layout = size && layoutFor(size, piles);
  return (
    <div
      ref={element}
      class="table-top"
      role="img"
      aria-label={tableInWords(piles)}
      data-moves={view.record.length}
    >
      {layout && <Marks layout={layout} />}
      {layout && <Cards scene={() => ({ layout, marked: piles.markedBy(hint).slots })} />}
    </div>
  );
}
