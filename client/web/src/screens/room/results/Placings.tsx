import { creditInWords, score } from "../../../game/runWords";
import { Ranking } from "../../../ui/Ranking";
import type { Result } from "../../../wire/messages";
import { noteOf } from "../../../words/format";
import { t } from "../../../words/wording";
import type { Ended } from "./placed";

/** A race's places. From the second race on, each row also has its player's points in the room. */
export function Placings({ room, results }: Pick<Ended, "room"> & { results: Result[] }) {
  // One race gives at most a point for each player.
  const hasRunningScore = room.members.some(({ points }) => points > results.length);
  const rows = results.map((result, index) => {
    const points = room.members.find(({ player }) => player === result.player)?.points;
    const note = noteOf(
      isAheadByTime(result, results[index + 1]) && t("room.got_there_first"),
      creditInWords(result.credit_ms, result.first_by_credit),
      hasRunningScore && results.length > 1 && points && t("room.points_so_far", { count: points }),
    );
    return { ...result, score: score(result), note };
  });
  return <Ranking rows={rows} />;
}

function isAheadByTime({ won, cards, place }: Result, next?: Result): boolean {
  return !won && cards === next?.cards && place !== next.place;
}
