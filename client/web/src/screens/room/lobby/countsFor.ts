import { unrankedInWords } from "../../../game/runWords";
import { isMe } from "../../../session/state";
import type { RacerKind, Unranked } from "../../../wire/messages";
import { t } from "../../../words/wording";

export interface Game {
  unranked: Unranked | "too_short" | false | null;
  day?: string | null;
  rival?: boolean;
  racers: { player: string; kind: RacerKind; late?: boolean; too_fast?: boolean }[];
}

/** Which boards this player's game can reach. Wins and ratings need two people. */
function reachOf({ unranked, day, racers }: Game) {
  const ranked = racers.filter(
    ({ kind, late, too_fast }) => kind === "person" && !late && !too_fast,
  );
  if (unranked || !ranked.length || (racers.some(isMe) && !ranked.some(isMe))) return "none";
  return day ? "daily" : ranked.length > 1 ? "all" : "time";
}

export function rankingInWords(game: Game): string {
  if (game.rival) return t("room.unranked");
  if (game.unranked) return unrankedInWords(game.unranked);
  const reach = reachOf(game);
  return t(
    reach === "none" ? "room.unranked" : reach === "time" ? "room.no_rating" : "room.ranked",
  );
}

export function countsFor(game: Game): string {
  return t(`room.counts_${reachOf(game)}`);
}
