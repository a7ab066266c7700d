import type { Review } from "../../wire/api";
import { t } from "../../words/wording";

/** A review's headline and its explanation. Nothing is claimed that the solver has not proved. */
export function verdictOf(review: Review): { title: string; note: string } {
  const kind = kindOf(review);
  const moves = {
    number: (review.mistake?.index ?? 0) + 1,
    first: (review.line_from ?? 0) + 1,
    last: review.lost_by ?? 0,
  };
  return { title: t(`replays.verdict_${kind}`, moves), note: t(`replays.verdict_${kind}_note`) };
}

function kindOf({ won, deal, end, mistake }: Review) {
  if (won) return "won";
  if (mistake) return "mistake";
  if (deal === "unwinnable") return "hopeless";
  if (end === "winnable") return "alive";
  return deal === "winnable" && end === "unwinnable" ? "between" : "unknown";
}
