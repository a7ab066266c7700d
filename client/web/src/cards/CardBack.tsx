import { lozenge, rose } from "./shapes";
import "./cards.css";

/** A mitten's pattern: one large rose between two borders of small ones, among single stitches. */
const KNITTING = [
  rose(50, 70, 27),
  ...[-1, 1].flatMap((side) => [
    ...[26, 50, 74].map((x) => rose(x, 70 + 47 * side, 7.5)),
    ...[14, 38, 62, 86].map((x) => lozenge(x, 70 + 47 * side, 1.6)),
    ...[14, 23, 32, 41, 50, 59, 68, 77, 86].map((x) => lozenge(x, 70 + 34 * side, 2)),
  ]),
].join("");

const BRASS = [-1, 1]
  .flatMap((side) => [
    lozenge(50 + 33 * side, 70, 3.6),
    lozenge(50 + 22 * side, 48, 3.2),
    lozenge(50 + 22 * side, 92, 3.2),
  ])
  .join("");

export function CardBack() {
  return (
    <svg class="card-back" viewBox="0 0 100 140" aria-hidden="true">
      <rect x="3.5" y="3.5" width="93" height="133" rx="5.5" />
      <path class="card-inlay" d={KNITTING} />
      <path class="card-brass" d={BRASS} />
    </svg>
  );
}
