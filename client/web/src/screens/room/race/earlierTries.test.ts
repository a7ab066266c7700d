import { expect, test } from "vitest";
import type { Lane } from "../../../wire/api";
import { laneAt } from "./earlierTries";

const lane: Lane = {
  player: "a",
  name: "Ada",
  label: "Ada",
  steps: [
    [2, 1, 20],
    [5, 2, 20],
    [7, 1, 19],
  ],
  finish: "gave_up",
  cards: 2,
  time_ms: 4321,
};

test("an earlier try shows only what it had done by this second", () => {
  expect(laneAt(lane, -3, 1)).toMatchObject({ mostUp: 0, hidden: 21, done: 0, finish: null });
  expect(laneAt(lane, 4, 1)).toMatchObject({ mostUp: 1, mostUpMs: 2000, hidden: 20, finish: null });
});

test("a card that was taken down again still counts, at its exact time", () => {
  expect(laneAt(lane, 7, 1)).toMatchObject({ mostUp: 2, mostUpMs: 4321, finish: "gave_up" });
});
