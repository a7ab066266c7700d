/** Times, places and dates as each language writes them. */

import { activeLanguage, t } from "./wording";

/** A span as a clock shows it: 2:05, or 1:02:05. */
export function clockTime(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}`;
  return `${lead}:${twoDigits(seconds % 60)}`;
}

/** A result's time, to the hundredth: 2:05.31. */
export function raceTime(ms: number): string {
  const point = activeLanguage.value === "nb" ? "," : ".";
  return clockTime(ms) + point + twoDigits(Math.floor(ms / 10) % 100);
}

/** A few seconds, rounded up: 6.2 s. */
export function tenths(ms: number): string {
  const seconds = (Math.ceil(ms / 100) / 10).toLocaleString(activeLanguage.value);
  return t("room.seconds", { seconds }).replace(" ", "\u00a0");
}

/** A time limit or a head start: 10 min, or 30 s. */
export function span(seconds: number): string {
  return seconds % 60
    ? t("room.seconds", { seconds })
    : t("room.minutes", { minutes: seconds / 60 });
}

/** 1st, 22nd; or a dash for a racer with no place. */
export function ordinal(place: number | null): string {
  if (place === null) return "–";
  if (activeLanguage.value === "nb") return `${place}.`;
  const isTeen = Math.floor(place / 10) % 10 === 1;
  return place + ((!isTeen && ["", "st", "nd", "rd"][place % 10]) || "th");
}

/** The reader's own variety of the page's language, which decides how dates are written. */
export function dateLocale(): string {
  const language = activeLanguage.value;
  return globalThis.navigator?.languages?.find((own) => own.startsWith(`${language}-`)) ?? language;
}

/** A moment's date, or a day written as YYYY-MM-DD, which is the same day in every time zone. */
export function date(when: number | string, style: "medium" | "full" = "medium"): string {
  const timeZone = typeof when === "string" ? "UTC" : undefined;
  return new Date(when).toLocaleDateString(dateLocale(), { dateStyle: style, timeZone });
}

function twoDigits(count: number): string {
  return String(count).padStart(2, "0");
}

/** How far apart two times are: 0.25 s, 11 s, or 1:05. */
export function timeGap(ms: number): string {
  if (ms >= 60_000) return clockTime(ms);
  const digits = { maximumSignificantDigits: 2 };
  return t("room.seconds", { seconds: (ms / 1000).toLocaleString(activeLanguage.value, digits) });
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** The parts that there are, with dots between them. */
export const noteOf = (...parts: unknown[]) => parts.filter(Boolean).join(" · ");
