/** A game is "Ranked" or "Friendly". A tap says why, and what it counts for. */

import "./ranked.css";
import { DialogButton } from "../ui/Dialog";
import { me } from "../wire/me";
import type { CountsFor, RaceState } from "../wire/messages";
import { t, tOr } from "../words/wording";
import { isTooShort, unrankedInWords } from "./runWords";

/** A race, running or ended, or the one that a room would start now. */
export type Counted = Pick<RaceState, "unranked" | "counting"> &
  Partial<Pick<RaceState, "results" | "rival">>;

function countsForMe({ unranked, counting, results }: Counted): CountsFor {
  const isLeftOut = counting?.left_out.some((player) => player === me.value?.player);
  return !counting || unranked || isLeftOut || isTooShort(results) ? "none" : counting.counts_for;
}

/** The one word, for a place that takes no taps. */
export function rankedInWords(game: Counted): string {
  const isRanked = game.counting?.for_season || countsForMe(game) !== "none";
  return t(isRanked ? "room.ranked" : "room.unranked");
}

export function Ranked({ game }: { game: Counted }) {
  const why = !game.rival && (game.unranked ?? (isTooShort(game.results) && "too_short"));
  return (
    <DialogButton look="quiet compact ranked" icon="info" title={rankedInWords(game)}>
      {game.counting?.for_season ? (
        <p>{t("room.counts_season")}</p>
      ) : (
        why && <p>{unrankedInWords(why)}</p>
      )}
      <p>{tOr(`room.counts_${countsForMe(game)}`, "")}</p>
    </DialogButton>
  );
}
