/** An analysis in words. */

import type { Analysis, Moment, Pace } from "../../wire/api";
import { clockTime } from "../../words/format";
import { t } from "../../words/wording";

/** Less than this is within the play of chance. */
const NOTABLE_MS = 3000;

export const SPLITS = [0, 1, 2, 3] as const;

/** The split that cost the most against the winner, or else the usual, if any cost much. */
export function slowestSplit({ pace, winner, usual }: Analysis) {
  const other = winner ?? usual;
  const lost = (split: number) => {
    const [own, theirs] = [pace.splits_ms[split], other?.splits_ms[split]];
    return own === undefined || theirs === undefined ? 0 : own - theirs;
  };
  const split = SPLITS.reduce((worst, each) => (lost(each) > lost(worst) ? each : worst));
  if (lost(split) < NOTABLE_MS) return null;
  const values = { part: t(`replays.split_${split}`), time: clockTime(lost(split)) };
  return { split, text: t(winner ? "replays.behind_winner" : "replays.behind_usual", values) };
}

export function splitTime({ splits_ms }: Pace, split: number): string {
  const took = splits_ms[split];
  return took === undefined ? "–" : clockTime(took);
}

/** The pauses, passes and undos that took longest, in the order of play. */
export function momentsOf({ pauses, idle_passes, undone }: Analysis) {
  const told = (moments: Moment[], kind: "pause" | "pass" | "undone") =>
    moments.map((moment) => ({
      ...moment,
      text: t(`replays.moment_${kind}`, { count: moment.moves }),
    }));
  return [...told(pauses, "pause"), ...told(idle_passes, "pass"), ...told(undone, "undone")].sort(
    (a, b) => a.played - b.played,
  );
}
