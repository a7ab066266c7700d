import { counts, dotted, score } from "../../../game/runWords";
import type { DailyDay, Outcome } from "../../../wire/api";
import { date, ordinal } from "../../../words/format";
import { t } from "../../../words/wording";

export function rankInWords({ attempt, players }: DailyDay): string | null {
  if (attempt.rank === null) return null;
  return t("daily.rank", { place: ordinal(attempt.rank), count: players });
}

/** A result to paste in a chat. It names no card and no move. */
export function shareText(day: DailyDay, result: Outcome, link: string): string {
  const streak = day.day === day.today ? day.streak.current : 0;
  return [
    t("daily.share_title", { date: date(day.day) }),
    day.picture,
    dotted(score(result), ...counts(result)),
    dotted(rankInWords(day), streak > 1 && t("statistics.streak", { count: streak })),
    link,
  ]
    .filter(Boolean)
    .join("\n");
}
