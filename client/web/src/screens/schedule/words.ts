import { dotted } from "../../game/runWords";
import type { ScheduledMatch } from "../../wire/api";
import { capitalised, clockTime } from "../../words/format";
import { activeLanguage, t } from "../../words/wording";

const HOUR = 3600;

/** In the reader's own time zone, and with a 24-hour clock if their device has one. */
export function whenInWords(at: number): string {
  const language = activeLanguage.value;
  const locale = navigator.languages.find((own) => own.startsWith(language)) ?? language;
  const isThisYear = new Date(at).getFullYear() === new Date().getFullYear();
  const words = new Date(at).toLocaleString(locale, {
    weekday: "long",
    day: "numeric",
    month: "short",
    year: isThisYear ? undefined : "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return capitalised(words);
}

export function kindOfMatch({ races, weekly, short_notice }: ScheduledMatch): string {
  return dotted(
    t("matches.races", { count: races }),
    weekly && t("schedule.weekly"),
    short_notice && t("schedule.no_points"),
  );
}

/** Only the last hour is counted second by second. */
export function timeLeft(seconds: number): string {
  if (seconds < HOUR) return clockTime(seconds * 1000);
  const hours = Math.floor(seconds / HOUR);
  return hours < 48
    ? t("schedule.hours", { hours, minutes: Math.floor(seconds / 60) % 60 })
    : t("schedule.days", { count: Math.round(hours / 24) });
}
