/** "Even it out" as a picture: what each played for, their bonus after it, and the longest wins. */

import "./matches.css";
import type { MatchPage, MatchScore } from "../../wire/api";
import { t } from "../../words/wording";

const lengthOf = (own?: MatchScore | null) => (own?.score ? own.score + (own.bonus ?? 0) : 0);

/** One player's bar in one race. With no card up there is none, since that gives no place. */
export function Bar({ match, race, own }: { match: MatchPage; race: number; own: MatchScore }) {
  if (!own.score) return null;
  const all = match.standings.map(({ scores }) => scores[race]);
  const longest = Math.max(...all.map(lengthOf));
  const [score, bonus] = [own.score, own.bonus ?? 0];
  const winsTie = all.some(
    (other) =>
      lengthOf(other) === lengthOf(own) &&
      (other?.place ?? 0) > (own.place ?? 0) &&
      other?.bonus !== bonus,
  );
  return (
    <>
      <span class="bar" role="img" aria-label={t("matches.with_bonus", { score, bonus })}>
        <span class="played" style={{ width: `${(100 * score) / longest}%` }} />
        {bonus > 0 && <span class="bonus" style={{ width: `${(100 * bonus) / longest}%` }} />}
      </span>
      {winsTie && <span class="bar-tie">{t("matches.same_bar")}</span>}
    </>
  );
}

export function HowBarsWork() {
  return (
    <p class="how-bars soft small">
      <span class="bar-key">
        <span class="played" /> {t("matches.played")}
      </span>
      <span class="bar-key">
        <span class="bonus" /> {t("matches.bonus")}
      </span>
      <span>{t("matches.how_bars")}</span>
    </p>
  );
}
