/** Moments as a wall clock shows them in some time zone, written as a `datetime-local` field does. */

import { DAY_MS } from "../../words/days";

/** Null in a browser that cannot tell, which calls its zone `Etc/Unknown` or nothing at all. */
export function ownZone(): string | null {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return timeZone && timeZone !== "Etc/Unknown" ? timeZone : null;
}

export function localTime(at: number, timeZone: string): string {
  const parts = new Intl.DateTimeFormat("en", {
    timeZone,
    hourCycle: "h23",
    year: "numeric",
    month: "2-digit",
    day: "2-digit",
    hour: "2-digit",
    minute: "2-digit",
  }).formatToParts(at);
  const { year, month, day, hour, minute } = Object.fromEntries(
    parts.map(({ type, value }) => [type, value]),
  );
  return `${year}-${month}-${day}T${hour}:${minute}`;
}

/** As a calendar has it: the first of an hour that comes twice, and after one that is skipped. */
export function momentOf(local: string, zone: string): number {
  const asUtc = Date.parse(`${local}Z`);
  const withOffsetAt = (at: number) => asUtc - (Date.parse(`${localTime(at, zone)}Z`) - at);
  const [before, after] = [withOffsetAt(asUtc - DAY_MS), withOffsetAt(asUtc + DAY_MS)];
  return [before, after].find((at) => localTime(at, zone) === local) ?? before;
}
