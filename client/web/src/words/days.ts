/** Days written as YYYY-MM-DD, which are the same in every time zone. */

import { dateLocale } from "./format";

export const DAY_MS = 24 * 60 * 60 * 1000;

const written = (moment: number) => new Date(moment).toISOString().slice(0, 10);

export const daysLater = (day: string, count: number) => written(Date.parse(day) + count * DAY_MS);

export const daysBetween = (first: string, last: string) =>
  (Date.parse(last) - Date.parse(first)) / DAY_MS;

export const mondayOf = (day: string) => daysLater(day, -((new Date(day).getUTCDay() + 6) % 7));

/** The first and last day of the month (1) or the quarter (3) that holds this day. */
export function monthsAround(day: string, months: number): [first: string, last: string] {
  const [year, month] = [new Date(day).getUTCFullYear(), new Date(day).getUTCMonth()];
  const start = month - (month % months);
  return [written(Date.UTC(year, start)), written(Date.UTC(year, start + months, 0))];
}

export function dayAs(day: string, parts: Intl.DateTimeFormatOptions): string {
  return new Date(day).toLocaleDateString(dateLocale(), { ...parts, timeZone: "UTC" });
}

export const monthInWords = (day: string) => dayAs(day, { month: "long", year: "numeric" });

/** Such as "Dec 21 – 27, 2026". */
export function daysInWords(first: string, last: string): string {
  const format = new Intl.DateTimeFormat(dateLocale(), {
    dateStyle: "medium",
    timeZone: "UTC",
  });
  return format.formatRange(new Date(first), new Date(last));
}
