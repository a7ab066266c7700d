import { afterEach, expect, test, vi } from "vitest";
import { deckWith, seatAt } from "../rules/fixtures";
import { FACE_TIMEOUT_MS, type Intent, Intents } from "./intents";
import { FIRST_CELL, WASTE } from "./piles";

// The columns show KH, AS (on 2S), 7C (on AD), 7S, 6D, 9C and 9S. The first draws show 6H and AC.
const DECK = deckWith({
  ...{ 0: "KH", 1: "2S", 2: "AS", 4: "AD", 5: "7C", 9: "7S", 14: "6D", 20: "9C", 27: "9S" },
  ...{ 30: "6H", 33: "AC" },
});

const DRAW: Intent = { type: "draw" };
const UNDO: Intent = { type: "undo" };
const TAP_WASTE: Intent = { type: "tap_pile", place: WASTE };
const tap = (slot: number): Intent => ({ type: "tap_card", slot });

function table(isCutOff = false) {
  const seat = seatAt(DECK);
  seat.snapshot();
  const intents = new Intents(seat.play, () => isCutOff);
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
  intents.submit(tap(14));
  expect(record()).toBe("6D>3");
});

test("a drop passes over a pile that does not take the card", () => {
  const { intents, record } = table();
  intents.submit({ type: "drop", slot: 14, places: [5, 3, 2] });
  expect(record()).toBe("6D>4");
});

test("a tap does not send a King from one empty column to another", () => {
  const { intents, hear, record, reason } = table();
  intents.submit({ type: "send_safe_cards_up" });
  hear();
  intents.submit(tap(0));
  expect([record(), reason()]).toEqual(["AS>F 2S>F", "nowhere_to_go"]);
});

test("taps on cards whose faces have not come are played in order when they do", () => {
  const { intents, hear, record } = table();
  intents.submit(DRAW);
  intents.submit(tap(30));
  intents.submit(DRAW);
  intents.submit({ type: "carry", from: [WASTE], to: FIRST_CELL });
  expect(record()).toBe("d");
  hear();
  expect(record()).toBe("d 6H>3 d");
  hear();
  expect(record()).toBe("d 6H>3 d AC>F");
});

test("undo takes back a tap that still waits, and no move", () => {
  const { intents, hear, record } = table();
  intents.submit(DRAW);
  intents.submit(tap(30));
  intents.submit(UNDO);
  hear();
  expect(record()).toBe("d");
});

test("a face that does not come is reported, and frees the table", () => {
  vi.useFakeTimers();
  const { intents, record, reason } = table();
  intents.submit(DRAW);
  intents.submit(tap(30));
  intents.submit(tap(2));
  vi.advanceTimersByTime(FACE_TIMEOUT_MS);
  expect([record(), reason()]).toEqual(["d AS>F", "face_late"]);
});

test("sending safe cards up stops when the player does something else", () => {
  const { intents, hear, record } = table();
  intents.submit({ type: "send_safe_cards_up" });
  intents.submit(DRAW);
  hear();
  expect(record()).toBe("AS>F d");
});

test("a tap on a card with nowhere to go holds up nothing while another card is turning", () => {
  const { intents, record, reason } = table();
  intents.submit(tap(2));
  for (const slot of [0, 5, 20]) {
    intents.submit(tap(slot));
    expect(reason()).toBe("nowhere_to_go");
  }
  intents.submit(tap(14));
  expect([record(), reason()]).toEqual(["AS>F 6D>3", undefined]);
});

test("with no connection, a tap on a card without its face is answered at once", () => {
  const { intents, record, reason } = table(true);
  intents.submit(DRAW);
  intents.submit(TAP_WASTE);
  expect(reason()).toBe("face_late");
  intents.submit(tap(14));
  expect(record()).toBe("d 6D>3");
});

test("tapping a waiting card again does not play the one beneath", () => {
  const seat = seatAt(deckWith({ 29: "AD", 30: "AC" }));
  seat.snapshot();
  const intents = new Intents(seat.play);
  for (const intent of [DRAW, TAP_WASTE, TAP_WASTE]) intents.submit(intent);
  expect(intents.waitingCards.value).toEqual([30]);
  seat.acknowledge();
  intents.runPending();
  expect([seat.record(), intents.waitingCards.value]).toEqual(["d AC>F", []]);
});

test("a restart, and a move from another device, each drop a tap that waits", () => {
  const restarted = table();
  for (const intent of [DRAW, TAP_WASTE, { type: "restart" } as const]) {
    restarted.intents.submit(intent);
  }
  restarted.hear();
  expect(restarted.record()).toBe("d r");

  const { intents, snapshot, record } = table();
  for (const intent of [DRAW, TAP_WASTE]) intents.submit(intent);
  snapshot("d", "d");
  intents.runPending();
  expect(record()).toBe("d d");
});

test("a tap leaves a foundation's card where it is, and a drop or the keys bring it down", () => {
  const seat = seatAt(deckWith({ 0: "AS", 2: "2H" }));
  seat.snapshot("AS>F");
  const intents = new Intents(seat.play);
  intents.submit(tap(0));
  expect([seat.record(), intents.rejection.value?.reason]).toEqual(["AS>F", "drag_down"]);
  intents.submit({ type: "drop", slot: 0, places: [1] });
  intents.submit(UNDO);
  intents.submit({ type: "carry", from: [FIRST_CELL], to: 1 });
  expect(seat.record()).toBe("AS>F AS>2 u AS>2");
});

test("a locked table takes no intent, from a button either", () => {
  const { intents, record } = table();
  intents.submit(DRAW);
  intents.locked.value = true;
  intents.submit(UNDO);
  expect([record(), intents.canUndo.value]).toEqual(["d", false]);
});
