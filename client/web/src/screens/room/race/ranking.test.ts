import { expect, test } from "vitest";
import type { SeatState, Standing } from "../../../wire/messages";
import { rank, shortlist } from "./ranking";

const seats = (count: number) => Array(count).fill({ finish: null }) as SeatState[];
const reached = (seat: number, cards: number, ms: number): Standing => [seat, 0, 9, 5, cards, ms];
const places = (...given: Parameters<typeof rank>) =>
  rank(...given).map(({ seat, place }) => [seat, place]);

test("whoever has been thrown out has no lane, and takes no place", () => {
  const field = [{ finish: "gave_up", out: true }, ...seats(1)] as SeatState[];
  expect(places(field, { 0: reached(0, 9, 500), 1: reached(1, 4, 900) })).toEqual([[1, 1]]);
});

test("the most cards lead, then who got there first; ties share, and no card is no place", () => {
  const standings = {
    1: reached(1, 4, 900),
    2: reached(2, 4, 500),
    3: reached(3, 4, 500),
    4: reached(4, 9, 2000),
  };
  expect(places(seats(5), standings)).toEqual([
    [4, 1],
    [2, 2],
    [3, 2],
    [1, 4],
    [0, null],
  ]);
});

test("turned cards make the longer lane, and cards up still lead", () => {
  const field = rank(seats(2), { 0: [0, 0, 0, 60, 0, 0], 1: [1, 13, 21, 20, 13, 900] });
  expect(field.map(({ seat, place, done }) => [seat, place, done])).toEqual([
    [1, 1, 0.05],
    [0, null, 0.8],
  ]);
});

test("a winner leads before the last progress has come", () => {
  const winner = { finish: "won", finish_ms: 7000 } as SeatState;
  expect(places([...seats(1), winner], { 0: reached(0, 50, 1) })).toEqual([
    [1, 1],
    [0, 2],
  ]);
});

test("a shortlist is full, and holds the leader and the player, for any field", () => {
  for (const room of [3, 4, 10]) {
    for (const size of [1, 2, 3, 4, 5, 11, 100]) {
      const field = [...Array(size).keys()];
      for (const mine of field) {
        const shown = shortlist(field, mine, room);
        expect(new Set(shown).size).toBe(Math.min(room, size));
        expect(shown).toEqual(expect.arrayContaining([0, mine]));
      }
    }
  }
});
