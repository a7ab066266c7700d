import { beforeAll, expect, test, vi } from "vitest";
import type { CountsFor } from "../../../wire/messages";
import { loadLanguage } from "../../../words/wording";
import { countsFor, rankingInWords } from "./countsFor";

vi.mock("../../../session/state", () => ({
  isMe: ({ player }: { player: string }) => player === "me",
}));
beforeAll(() => loadLanguage("en"));

const rules = { time_limit: 600, difficulty: "easy", undo: true, draw: 3 } as const;

test.each<[CountsFor, string[], string, string]>([
  ["all", [], "Ranked", "wins, rating and times"],
  ["all", ["me"], "Unranked", "no leaderboard"],
  ["time", ["bot"], "No rating", "fastest times only"],
  ["daily", [], "Ranked", "streak"],
  ["none", [], "Unranked", "no leaderboard"],
])(
  "it words a race that counts for %s, and leaves out %j",
  (counts_for, left_out, label, words) => {
    const counting = { counts_for, left_out };
    expect(rankingInWords({ rules, unranked: null, counting })).toBe(label);
    expect(countsFor(counting)).toContain(words);
  },
);
