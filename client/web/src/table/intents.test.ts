import { afterEach, expect, test, vi } from "vitest";
import { deckWith, seatAt } from "../game/fixtures";
import { FACE_TIMEOUT_MS, Intents } from "./intents";
import { FIRST_CELL, WASTE } from "./piles";

// The columns show KH, AS (on 2S), 7C (on AD), 7S, 6D, 9C and 9S. The first draws show 6H and AC.
const DECK = deckWith({
  ...{ 0: "KH", 1: "2S", 2: "AS", 4: "AD", 5: "7C", 9: "7S", 14: "6D", 20: "9C", 27: "9S" },
  ...{ 30: "6H", 33: "AC" },
});

function table() {
  const seat = seatAt(DECK);
  seat.snapshot();
  const intents = new Intents(seat.play);
  const hear = () => {
    seat.acknowledge();
    intents.runPending();
  };
  return { ...seat, intents, hear, reason: () => intents.rejection.value?.reason };
}

afterEach(() => {
  vi.useRealTimers();
});

test("a tap takes the leftmost column that fits", () => {
  const { intents, record } = table();
  intents.tap(14);
  expect(record()).toBe("6D>3");
});

test("a drop passes over a pile that does not take the card", () => {
  const { intents, record } = table();
  intents.drop(14, [5, 3, 2]);
  expect(record()).toBe("6D>4");
});

test("a tap does not send a King from one empty column to another", () => {
  const { intents, hear, record, reason } = table();
  intents.sendSafeCardsUp();
  hear();
  intents.tap(0);
  expect([record(), reason()]).toEqual(["AS>F 2S>F", "nowhere_to_go"]);
});

test("taps on cards whose faces have not come are played in order when they do", () => {
  const { intents, hear, record } = table();
  intents.draw();
  intents.tap(30);
  intents.draw();
  intents.carry([WASTE], FIRST_CELL);
  expect(record()).toBe("d");
  hear();
  expect(record()).toBe("d 6H>3 d");
  hear();
  expect(record()).toBe("d 6H>3 d AC>F");
});

test("undo takes back a tap that still waits, and no move", () => {
  const { intents, hear, record } = table();
  intents.draw();
  intents.tap(30);
  intents.undo();
  hear();
  expect(record()).toBe("d");
});

test("a face that does not come is reported, and frees the table", () => {
  vi.useFakeTimers();
  const { intents, record, reason } = table();
  intents.draw();
  intents.tap(30);
  intents.tap(2);
  vi.advanceTimersByTime(FACE_TIMEOUT_MS);
  expect([record(), reason()]).toEqual(["d AS>F", "face_late"]);
});

test("sending safe cards up stops when the player does something else", () => {
  const { intents, hear, record } = table();
  intents.sendSafeCardsUp();
  intents.draw();
  hear();
  expect(record()).toBe("AS>F d");
});
