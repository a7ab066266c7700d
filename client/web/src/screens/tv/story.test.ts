import { expect, test } from "vitest";
import type { SeatState, Standing } from "../../wire/messages";
import { rank } from "../room/race/ranking";
import { Story } from "./story";

interface Given extends Partial<SeatState> {
  up?: number;
  hidden?: number;
}

/** Looks at each field in turn, and gives all that is then told. */
function tell(story: Story, ...fields: Given[][]): string[] {
  for (const field of fields) look(story, field);
  const told = [];
  for (let news = story.next(); news; news = story.next()) {
    told.push(`${news.kind} ${news.racer?.seat ?? ""}`.trim());
  }
  return told;
}

function look(story: Story, field: Given[], isLastMinute = false): void {
  const standings = field.map(
    ({ up = 0, hidden = 9 }, seat): Standing => [seat, up, hidden, 1, up, 0],
  );
  story.look(rank(field as SeatState[], { ...standings }), isLastMinute);
}

test("a race is told as it happens, and each thing once", () => {
  const story = new Story();
  expect(tell(story, [{}, {}], [{ up: 1 }, {}], [{ up: 2 }, { up: 2 }])).toEqual([]);
  expect(tell(story, [{ up: 3 }, { up: 2 }])).toEqual(["leads 0"]);
  expect(tell(story, [{ up: 4 }, { up: 2, hidden: 0 }])).toEqual(["turned_all 1"]);
  expect(tell(story, [{ up: 4 }, { hidden: 1 }], [{ up: 4 }, { up: 5, hidden: 0 }])).toEqual([
    "leads 1",
  ]);
  const won = { finish: "won", finish_ms: 5 } as const;
  expect(tell(story, [won, { up: 5 }, { late: true }])).toEqual(["wins 0", "joins 2"]);
  expect(tell(story, [won, { ...won, finish_ms: 6 }, { finish: "gave_up" }])).toEqual([
    "finishes 1",
  ]);
});

test("a win that a slow link may still beat has no place, so only one racer is called first", () => {
  const early = { finish: "won", finish_ms: 9, provisional: true } as const;
  const sure = { ...early, provisional: false };
  const story = new Story();
  expect(tell(story, [{}, {}], [early, { up: 50 }])).toEqual(["done 0"]);
  expect(tell(story, [sure, { ...sure, finish_ms: 8 }])).toEqual(["wins 1", "finishes 0"]);
  const held = new Story();
  expect(tell(held, [{}, {}], [early, { up: 50 }], [sure, { up: 51 }])).toEqual(["wins 0"]);
});

test("a TV that comes late tells no old news", () => {
  const field: Given[] = [{ finish: "won" }, { up: 9, hidden: 0 }];
  expect(tell(new Story(), field, field)).toEqual([]);
});

test("a lead that was lost while it waited is not told", () => {
  expect(tell(new Story(), [{}, {}], [{ up: 2 }, {}], [{ up: 2 }, { up: 3 }])).toEqual(["leads 1"]);
});

test("in a crowd the last minute comes first, and little waits behind it", () => {
  const story = new Story();
  look(story, Array(100).fill({}));
  look(story, Array(100).fill({ hidden: 0 }));
  expect(story.isUrgent).toBe(false);
  look(story, Array(100).fill({ hidden: 0 }), true);
  expect(story.isUrgent).toBe(true);
  expect(tell(story)).toEqual(["last_minute", "turned_all 0"]);
});
