import { beforeAll, expect, test, vi } from "vitest";
import type { CountsFor } from "../wire/messages";
import { loadLanguage } from "../words/wording";
import { rankedInWords } from "./Ranked";

vi.mock("../wire/me", () => ({ me: { value: { player: "me" } } }));
beforeAll(() => loadLanguage("en"));

test.each<[CountsFor, string[], string]>([
  ["all", [], "Ranked"],
  ["all", ["me"], "Friendly"],
  ["time", ["bot"], "Ranked"],
  ["daily", [], "Ranked"],
  ["none", [], "Friendly"],
])("a race that counts for %s, and leaves out %j, is %s", (counts_for, left_out, word) => {
  const counting = { counts_for, left_out, for_season: false };
  expect(rankedInWords({ unranked: null, counting })).toBe(word);
});

test("a latecomer to a season's match plays a ranked game", () => {
  const counting = { counts_for: "all" as const, left_out: ["me"], for_season: true };
  expect(rankedInWords({ unranked: null, counting })).toBe("Ranked");
});
