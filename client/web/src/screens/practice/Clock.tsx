import { useEffect, useState } from "preact/hooks";
import { later } from "../../browser/timeout";
import { difficultyInWords, dotted, drawInWords } from "../../game/runWords";
import type { HeldDeal } from "../../wire/api";
import { ClockFace } from "../room/race/Clock";
import { showsClock } from "./kept";
import type { Sitting } from "./sitting";

export function dealInWords({ difficulty, draw }: HeldDeal): string {
  return dotted(drawInWords(draw), difficultyInWords(difficulty));
}

export function Clock({ play }: { play: Sitting }) {
  const [, redraw] = useState({});
  const runs = showsClock.value && !play.won.value;
  useEffect(() => (runs ? later(1000 - (play.playedMs % 1000), () => redraw({})) : undefined));
  return <ClockFace ms={showsClock.value ? play.playedMs : null} draw={play.from.deal.draw} />;
}
