import { rose } from "../../ui/shapes";
import type { Layout } from "./layout";

const ROSE = rose(0, 0, 1000);

/** Scattered by a fixed sequence that never falls into rows, since chance makes clumps. */
const FLAKES = Array.from({ length: 26 }, (_, n) => ({
  left: `${((n * 0.618) % 1) * 100}%`,
  width: `${12 + ((n * 7) % 16)}px`,
  animationDelay: `${n * 90}ms`,
  animationDuration: `${2400 + ((n * 370) % 1500)}ms`,
}));

function Rose({ kind, style }: { kind: string; style: Record<string, string> }) {
  return (
    <svg class={kind} viewBox="-1000 -1000 2000 2000" aria-hidden="true" style={style}>
      <path d={ROSE} />
    </svg>
  );
}

/** A rose opens inside the wreath of cards, and small ones fall like snow. */
export function Celebration({ layout: { size, card } }: { layout: Layout }) {
  const width = Math.min(0.24 * Math.min(size.width, size.height), 1.5 * card.height);
  return (
    <div class="table-celebration" style={{ "--fall": `${size.height + 60}px` }}>
      <Rose kind="table-rose" style={{ width: `${width}px` }} />
      {FLAKES.map((style) => (
        <Rose key={style.left} kind="table-flake" style={style} />
      ))}
    </div>
  );
}
