/** Words for what the server says that a race counts for. */

import { isTooShort, unrankedInWords } from "../../../game/runWords";
import { isMe } from "../../../session/state";
import type { Counting, CountsFor, RaceState } from "../../../wire/messages";
import { t, tOr } from "../../../words/wording";

export type Played = Pick<RaceState, "rules" | "unranked" | "counting"> &
  Partial<Pick<RaceState, "results" | "rival">>;

function forMe(counting: Counting | null): CountsFor {
  const counts = counting && !counting.left_out.some((player) => isMe({ player }));
  return counts ? counting.counts_for : "none";
}

export function rankingInWords({ rival, unranked, results, counting }: Played): string {
  if (rival) return t("room.unranked");
  if (unranked || isTooShort(results)) return unrankedInWords(unranked ?? "too_short");
  const mine = forMe(counting);
  return t(mine === "none" ? "room.unranked" : mine === "time" ? "room.no_rating" : "room.ranked");
}

export function countsFor(counting: Counting | null): string {
  return tOr(`room.counts_${forMe(counting)}`, "");
}
