/** Earlier tries at a challenge or the daily deal, run again along this game's clock. */

import { HIDDEN_AT_START, shareDone } from "../../../game/rules/progress";
import type { Lane } from "../../../wire/api";
import type { LiveRacer } from "./ranking";

/** How far a try had come after so many seconds. `seat` only tells it from the other lanes. */
export function laneAt(lane: Lane, second: number, seat: number): LiveRacer {
  const steps = lane.steps.filter(([at]) => at <= second);
  const [, cardsUp = 0, hidden = HIDDEN_AT_START] = steps.at(-1) ?? [];
  const [bestAt = 0, mostUp = 0] = [...steps].sort((a, b) => b[1] - a[1])[0] ?? [];
  return {
    ...lane,
    seat,
    kind: "ghost",
    finish: steps.length === lane.steps.length ? lane.finish : null,
    place: null,
    done: shareDone(cardsUp, hidden),
    mostUp,
    mostUpMs: (mostUp === lane.cards && lane.time_ms) || 1000 * bestAt,
    hidden,
  };
}
