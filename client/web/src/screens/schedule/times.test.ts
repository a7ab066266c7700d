import { expect, test } from "vitest";
import { localTime, momentOf } from "./times";

test.each([
  ["2027-03-27T12:00", "Europe/Oslo", "2027-03-27T11:00Z"],
  ["2027-03-28T12:00", "Europe/Oslo", "2027-03-28T10:00Z"],
  ["2027-10-31T02:30", "Europe/Oslo", "2027-10-31T00:30Z"],
  ["2027-01-01T00:00", "Asia/Kolkata", "2026-12-31T18:30Z"],
])("%s in %s is %s", (local, zone, utc) => {
  expect(momentOf(local, zone)).toBe(Date.parse(utc));
  expect(localTime(Date.parse(utc), zone)).toBe(local);
});

test("a time that summer time skips comes an hour later", () => {
  const at = momentOf("2027-03-28T02:30", "Europe/Oslo");
  expect(localTime(at, "Europe/Oslo")).toBe("2027-03-28T03:30");
});
