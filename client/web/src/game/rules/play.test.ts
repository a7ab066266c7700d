import { beforeEach, expect, test, vi } from "vitest";
import { deckWith, seatAt } from "./fixtures";
import { SUITS } from "./notation";
import { Play } from "./play";
import { STANDARD_RULES } from "./view";

const DECK = deckWith({ 0: "AH", 1: "7C", 2: "AS", 30: "6D" });
let stored: Map<string, string>;

beforeEach(() => {
  stored = new Map();
  vi.stubGlobal("localStorage", {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, text: string) => stored.set(key, text),
    removeItem: (key: string) => stored.delete(key),
  });
});

function after(...moves: string[]) {
  const seat = seatAt(DECK, "race");
  seat.snapshot();
  for (const move of moves) expect(seat.play.move(move)).toBeNull();
  return seat;
}

test("moves show and are sent at once, without waiting for one another", () => {
  const { play, sent } = after("d", "AH>F", "d");
  expect(sent).toEqual(["1 d", "2 AH>F", "3 d"]);
  expect([play.view.value.cardsUp, play.waiting.value]).toEqual([1, 3]);
});

test("a turned card gets its face from the acknowledgement", () => {
  const { play, acknowledge } = after("AS>F", "d");
  expect(play.view.value.face(1)).toBeNull();
  acknowledge(1);
  expect([play.view.value.face(1), play.view.value.face(30)]).toEqual(["7C", null]);
  expect(play.waiting.value).toBe(1);
});

test("an acknowledgement that comes twice changes nothing", () => {
  const { play, acknowledge } = after("d", "d");
  acknowledge(2);
  acknowledge(1);
  expect(play.waiting.value).toBe(0);
});

test("an illegal move gives its reason and is not sent", () => {
  const { play, sent } = after();
  expect(play.move("AH>2")).toBe("needs_other_colour_one_higher");
  expect(sent).toEqual([]);
});

test("after a snapshot, what the server lacks is sent again", () => {
  const { play, sent, snapshot } = after("d", "AH>F", "d");
  snapshot("d");
  expect(sent.slice(3)).toEqual(["2 AH>F", "3 d"]);
  expect(play.waiting.value).toBe(2);
});

test("acknowledged moves that a failover lost are sent again, even after a reload", () => {
  const { play, acknowledge } = after("AS>F", "d");
  acknowledge();
  play.move("6D>2");
  acknowledge();
  const reloaded = seatAt(DECK, "race");
  reloaded.snapshot();
  expect(reloaded.sent).toEqual(["1 AS>F", "2 d", "3 6D>2"]);
});

test.each([[["AH>F"]], [["d", "d", "d"]]])(
  "a game that went on elsewhere is adopted: %j",
  (moves) => {
    const { play, sent, snapshot, record } = after("d", "d");
    snapshot(...moves);
    expect([record(), play.waiting.value, sent.length]).toEqual([moves.join(" "), 0, 2]);
  },
);

test("a refusal drops that move and those behind it, for good", () => {
  const { play, sent, snapshot, record } = after("d", "AH>F", "d");
  play.onRefused(2, "AH>F", "race_over");
  play.onRefused(3, "d", "race_over");
  snapshot("d");
  expect([record(), play.refusal.value, sent.length]).toEqual(["d", "race_over", 3]);
  expect(play.cells.value).toEqual([null, null, null, null]);
});

test("a move that only came out of turn is kept and sent again", () => {
  const { play, sent, snapshot } = after("d", "AH>F");
  play.onRefused(2, "AH>F", "out_of_turn");
  snapshot();
  expect(sent.slice(2)).toEqual(["1 d", "2 AH>F"]);
});

test("unsent moves, and the cell of each Ace, survive a reload", () => {
  after("d").play.move("AH>F", 2);
  const { play, sent, snapshot, record } = seatAt(DECK, "race");
  expect([record(), play.waiting.value]).toEqual(["d AH>F", 2]);
  snapshot("d");
  expect(sent).toEqual(["2 AH>F"]);
  expect(play.cells.value).toEqual([null, null, SUITS.indexOf("H"), null]);
});

test("a forgotten game stays out of storage", () => {
  const { play, acknowledge } = after("d");
  play.forget();
  acknowledge();
  expect(stored.size).toBe(0);
});

test.each([
  "{",
  '{"format":2,"moves":["d"],"cards":[],"cells":[null,null,null,null]}',
  '{"format":1,"moves":["KH>F"],"cards":[],"cells":[null,null,null,null]}',
])("storage that cannot be used gives way to the snapshot: %s", (text) => {
  stored.set("race", text);
  expect(after("AH>F").record()).toBe("AH>F");
});

test("the game goes on without storage", () => {
  vi.stubGlobal("localStorage", undefined);
  expect(after("d").sent).toEqual(["1 d"]);
});

test("cards that went up too late are remembered, so that the player can be told", () => {
  const { play } = after("AH>F", "AS>F");
  play.onRefused(2, "AS>F", "race_over");
  expect([play.view.value.mostUp, play.mostUpShown]).toEqual([1, 2]);
});

test("a saved local game goes on where it was, and still turns its own cards", () => {
  Play.local(DECK, ["AS>F"], STANDARD_RULES, "on").move("AH>F");
  const play = Play.local(DECK, ["AS>F"], STANDARD_RULES, "on");
  expect([play.move("d"), play.move("6D>2")]).toEqual([null, null]);
  expect(play.view.value.record).toEqual(["AS>F", "AH>F", "d", "6D>2"]);
});

test("a local game turns its own cards and waits for nothing", () => {
  const play = Play.local(DECK, ["AS>F"], { undo: false, draw: 3 });
  expect([play.move("d"), play.move("6D>2"), play.move("u")]).toEqual([null, null, "undo_off"]);
  expect(play.waiting.value).toBe(0);
});
