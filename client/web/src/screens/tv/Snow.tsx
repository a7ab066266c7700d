import { Rose } from "../../ui/Rose";

const FLAKES = Array.from({ length: 24 }, (_, n) => ({
  left: `${((n * 0.618) % 1) * 97}%`,
  width: `${2 + ((n * 7) % 5) / 2}em`,
  animationDelay: `${n * 110}ms`,
  animationDuration: `${2600 + ((n * 370) % 1700)}ms`,
}));

/** Roses fall over the whole screen, once. */
export function Snow() {
  return (
    <div class="tv-snow">
      {FLAKES.map((style) => (
        <span key={style.left} style={style}>
          <Rose />
        </span>
      ))}
    </div>
  );
}
