import { expect, test } from "vitest";
import { roomCode, trimmed, withoutPunctuation } from "./typed";
import cases from "./typed.json";

test.each([
  ["room codes", roomCode, cases.roomCodes],
  ["links", withoutPunctuation, cases.links],
  ["names and seeds", trimmed, cases.trimmed],
])("%s are read as the SDK and the terminal read them", (_, read, pairs) => {
  expect(pairs.map(([typed]) => [typed, read(String(typed))])).toEqual(pairs);
});
