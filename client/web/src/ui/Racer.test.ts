import { expect, test } from "vitest";
import { colourOf, initialOf } from "./Racer";

test("sixteen people in a row and a bot of each level all have colours of their own", () => {
  const people = [..."0123456789abcdef"].map((digit) => `5ca1ab1e5ca1ab1${digit}`);
  const bots = [..."012"].map((digit) => `bot:5ca1ab1e${digit}`);
  expect([...people, ...bots].map((player) => colourOf({ player }))).toEqual([...Array(19).keys()]);
  expect(colourOf({ player: `ghost:${people[0]}` })).not.toBe(0);
});

test("an avatar has a whole first letter", () => {
  expect(["🇳🇴 Kari", "👩🏽 Li", "åse", ""].map(initialOf)).toEqual(["🇳🇴", "👩🏽", "Å", "–"]);
});
