import { beforeAll, expect, test, vi } from "vitest";
import { loadLanguage } from "../../../words/wording";
import { countsFor, type Game, rankingInWords } from "./countsFor";

vi.mock("../../../session/state", () => ({
  isMe: ({ player }: { player: string }) => player === "me",
}));
beforeAll(() => loadLanguage("en"));

const me = { player: "me", kind: "person" } as const;
const bo = { player: "bo", kind: "person" } as const;
const cy = { player: "cy", kind: "person" } as const;
const bot = { player: "bot", kind: "bot" } as const;

test.each<[string, Partial<Game>, string, string]>([
  ["two people", { racers: [me, bo] }, "Ranked", "wins, rating and times"],
  ["a race that I watch", { racers: [bo, cy] }, "Ranked", "wins, rating and times"],
  ["a bot", { racers: [me, bot] }, "No rating", "fastest times only"],
  ["a late rival", { racers: [me, { ...bo, late: true }] }, "No rating", "fastest times only"],
  ["my late seat", { racers: [{ ...me, late: true }, bo, cy] }, "Unranked", "no leaderboard"],
  ["too fast a win", { racers: [{ ...me, too_fast: true }, bo] }, "Unranked", "no leaderboard"],
  ["the daily", { day: "2026-01-01" }, "Ranked", "streak"],
  ["a typed seed", { unranked: "typed_seed" }, "Unranked: a typed seed", "no leaderboard"],
])("it says what %s counts for", (_, facts, label, words) => {
  const game = { unranked: null, racers: [me], ...facts };
  expect(rankingInWords(game)).toBe(label);
  expect(countsFor(game)).toContain(words);
});
