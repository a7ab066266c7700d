import type { RacerKind } from "../wire/messages";
import { t } from "../wording";

export interface Game {
  unranked: string | false | null;
  day?: string | null;
  racers: { kind: RacerKind; late?: boolean }[];
}

/** Which boards a game can reach. Wins and ratings need two people, so bots give only a time. */
export function reachOf({ unranked, day, racers }: Game) {
  const people = racers.filter(({ kind, late }) => kind === "person" && !late).length;
  return unranked || !people ? "none" : day ? "daily" : people > 1 ? "all" : "time";
}

export function countsFor(game: Game): string {
  return t(`room.counts_${reachOf(game)}`);
}
