import "./chart.css";
import type { ComponentChildren } from "preact";

export type Point = [x: number, y: number];

interface Props {
  /** Each with a class that gives its colour. Later ones lie on top. */
  lines: { look: string; points: Point[] }[];
  /** The greatest x. The least is 0. */
  across: number;
  /** Evenly spaced values of y, from the bottom to the top. */
  levels: number[];
  levelInWords?(level: number): string;
  /** The words under the left and right ends. */
  ends: [string, string];
  inWords: string;
  /** Laid over the lines. */
  children?: ComponentChildren;
}

/** A few levels that hold all the values, at the smallest of these round distances that will do. */
export function levelsFor(values: number[], steps: number[]): number[] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const step = steps.find((each) => most - least <= 4 * each) ?? most - least;
  const low = Math.floor(least / step);
  const count = Math.max(1, Math.ceil(most / step) - low) + 1;
  return Array.from({ length: count }, (_, level) => (low + level) * step);
}

/** The lines stretch to fit. The labels are ordinary text, and so keep their size. */
export function Chart({ lines, across, levels, levelInWords, ends, inWords, children }: Props) {
  const [low = 0, high = 1] = [levels[0], levels.at(-1)];
  const inPercent = ([x, y]: Point) =>
    [x / across, (high - y) / (high - low)].map((share) => (share * 100).toFixed(2));
  return (
    <div class="chart figure" role="img" aria-label={inWords}>
      <div class="chart-levels">
        {levels.map((level) => (
          <span key={level}>{levelInWords?.(level) ?? level}</span>
        ))}
      </div>
      <div class="chart-plot">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path class="rules" d={levels.map((level) => `M${inPercent([0, level])}H100`).join("")} />
          {lines.map(({ look, points }, index) => (
            <polyline key={index} class={look} points={points.map(inPercent).join(" ")} />
          ))}
        </svg>
        {children}
      </div>
      <div class="chart-ends">
        <span>{ends[0]}</span>
        <span>{ends[1]}</span>
      </div>
    </div>
  );
}
