import { date } from "../format";
import { dotted } from "../results/words";
import { Terms } from "../room/Setup";
import type { EndedRace } from "../wire/api";
import type { RaceState } from "../wire/messages";
import { t } from "../wording";

/** What kind of race it was and when: "Daily deal · 3 May 2027". */
export function occasion({ kind, day, started_at }: EndedRace): string {
  return dotted(t(`room.kind_${kind}`), date(day ?? started_at));
}

/** The rules that a race was played under, and whether it counted. */
export function RaceTerms({ rules, unranked }: Pick<EndedRace, "rules" | "unranked">) {
  return <Terms race={{ rules, unranked } as RaceState} />;
}
