import { dotted } from "../../game/runWords";
import type { SeasonStanding } from "../../wire/api";
import { t } from "../../words/wording";
import { Placing } from "../boards/Placing";

const countPlayed = (places: string) => places.replaceAll("-", "").length;

export function Standings({ lines }: { lines: SeasonStanding[] }) {
  return (
    <ol class="placings standings">
      {lines.map((line) => {
        const [dailies, matches] = [countPlayed(line.days), countPlayed(line.matches)];
        return (
          <Placing
            key={line.player}
            who={line}
            place={line.points ? line.rank : null}
            score={t("room.points", { count: line.points })}
            note={dotted(
              dailies && t("groups.dailies", { count: dailies }),
              matches && t("seasons.matches", { count: matches }),
              !line.is_member && t("groups.has_left"),
            )}
          />
        );
      })}
    </ol>
  );
}
