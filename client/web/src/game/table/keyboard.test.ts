import { expect, test } from "vitest";
import { keyOf } from "./keyboard";

test.each([
  ["Russian", "я", "KeyZ", "z"],
  ["Greek", "ς", "KeyW", "w"],
  ["Hebrew", "'", "KeyW", "w"],
  ["Korean", "Process", "KeyF", "f"],
  ["German", "z", "KeyY", "z"],
  ["French", "&", "Digit1", "1"],
  ["French", "A", "KeyQ", "a"],
  ["any", "3", "Numpad3", "3"],
  ["any", " ", "Space", " "],
  ["any", "Escape", "Escape", "escape"],
])("on a %s keyboard, %j at %s is the key %j", (_, key, code, meant) => {
  expect(keyOf({ key, code })).toBe(meant);
});
