import { dotted, drawInWords } from "../../game/runWords";
import type { ScheduledMatch } from "../../wire/api";
import { capitalised, clockTime, dateLocale } from "../../words/format";
import { t } from "../../words/wording";

const HOUR = 3600;

/** In the reader's own time zone, and with a 24-hour clock if their device has one. */
export function whenInWords(at: number): string {
  const isThisYear = new Date(at).getFullYear() === new Date().getFullYear();
  const words = new Date(at).toLocaleString(dateLocale(), {
    weekday: "long",
    day: "numeric",
    month: "short",
    year: isThisYear ? undefined : "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return capitalised(words);
}

export function kindOfMatch({ races, weekly, rules, short_notice }: ScheduledMatch): string {
  return dotted(
    t("room.races", { count: races }),
    rules?.draw === 1 && drawInWords(1),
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
