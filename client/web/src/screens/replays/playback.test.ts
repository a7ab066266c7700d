import { expect, test, vi } from "vitest";
import { countAt, Playback } from "./playback";

vi.stubGlobal("cancelAnimationFrame", () => {});

const TIMES = [100, 250, 250, 900];

function afterSteps(from: number, ...ways: (1 | -1)[]): number[] {
  const playback = new Playback(1000, from);
  return ways.map((way) => {
    playback.step(TIMES, way);
    return countAt(TIMES, playback.at.value);
  });
}

test("a step takes the moves of one moment together, and stops at either end", () => {
  expect(afterSteps(0, 1, 1, 1, 1)).toEqual([1, 3, 4, 4]);
  expect(afterSteps(1000, -1, -1, -1, -1)).toEqual([3, 1, 0, 0]);
});

test("a step back from between two moves takes back the earlier one", () => {
  expect(afterSteps(600, -1)).toEqual([1]);
});

test("the keys stop at the top speed, and the button goes round", () => {
  const playback = new Playback(1000);
  for (let press = 0; press < 9; press++) playback.changeSpeed(1);
  expect(playback.speed.value).toBe(8);
  playback.changeSpeed(1, { wrap: true });
  expect(playback.speed.value).toBe(0.5);
});
