import { beforeAll, expect, test } from "vitest";
import type { Analysis } from "../../wire/api";
import { loadLaterWords } from "../../words/wording";
import { slowestSplit } from "./pace";

const NOTHING = { longest_pause_ms: 0, idle_passes: 0, idle_ms: 0, undone: 0, undone_ms: 0 };
const pace = (seconds: number[]) => ({ ...NOTHING, splits_ms: seconds.map((each) => each * 1000) });

function slowest(own: number[], winner?: number[], usual?: number[]) {
  const analysis: Analysis = {
    ...{ splits: [], pauses: [], idle_passes: [], undone: [] },
    pace: pace(own),
    winner: winner ? { ...pace(winner), race: "", seat: 0 } : null,
    usual: usual ? { ...pace(usual), games: 5 } : null,
  };
  return slowestSplit(analysis)?.text;
}

beforeAll(loadLaterWords);

test("the slowest split is the one furthest behind the winner, or else the usual", () => {
  expect(slowest([50, 30], [45, 10, 9, 9], [10, 30])).toBe(
    "Cards 8–14 took 0:20 longer than for the winner.",
  );
  expect(slowest([50, 30], undefined, [10, 30])).toBe("Cards 1–7 took 0:40 longer than usual.");
});

test("no split is blamed when it is close, or has nothing beside it", () => {
  expect(slowest([12, 90], [10])).toBeUndefined();
  expect(slowest([12, 90])).toBeUndefined();
});
