import { beforeAll, expect, test } from "vitest";
import type { Review } from "../../wire/api";
import { loadLaterWords } from "../../words/wording";
import { verdictOf } from "./verdict";

const UNPROVED: Review = {
  won: false,
  deal: "unknown",
  end: "unknown",
  mistake: null,
  line: null,
  line_from: null,
  lost_by: null,
};

beforeAll(loadLaterWords);

test.each<[Partial<Review>, string]>([
  [{ won: true, deal: "winnable", end: "winnable" }, "The game was won"],
  [{ deal: "winnable", end: "winnable" }, "It could still be won"],
  [{ deal: "unwinnable", end: "unwinnable" }, "Nobody could have won this"],
  [{ deal: "winnable", end: "unwinnable", line_from: 4, lost_by: 9 }, "Lost between moves 5 and 9"],
  [{ deal: "winnable", line_from: 4 }, "The computer is not sure"],
  [{ end: "unwinnable", lost_by: 9 }, "The computer is not sure"],
])("a review claims only what is proved: %o", (proved, title) => {
  expect(verdictOf({ ...UNPROVED, ...proved }).title).toBe(title);
});
