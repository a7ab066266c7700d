import { dotted } from "../../game/runWords";
import { Fold } from "../../ui/Fold";
import { Section } from "../../ui/sections";
import { useShortList } from "../../ui/useShortList";
import { isMe } from "../../wire/me";
import { daysInWords, daysLater } from "../../words/days";
import { t } from "../../words/wording";
import { Placing } from "../boards/Placing";
import { useHistory } from "./history";
import { type GroupProps, TOP } from "./WithGroup";

export function Week(props: GroupProps) {
  const { start, isPast, asItWas, buttons, picker } = useHistory("week", props);
  const { members = [], former = [] } = asItWas ?? {};
  // A week that is over is shown as it ended, with those who have left since.
  const rows = isPast
    ? [...members, ...former].filter(({ points }) => points).sort((a, b) => b.points - a.points)
    : members;
  const placeOf = (points: number) => rows.findIndex((row) => row.points === points) + 1;
  const { shown, more } = useShortList(rows, isMe, TOP);
  return (
    <Section
      title={isPast ? daysInWords(start, daysLater(start, 6)) : t("groups.week")}
      action={buttons}
      open={isPast}
    >
      {picker}
      {asItWas && !rows.length && <p class="soft">{t("groups.week_empty")}</p>}
      <ol class="placings standings">
        {shown.map((member) => (
          <Placing
            key={member.player}
            who={member}
            place={member.points ? placeOf(member.points) : null}
            score={t("room.points", { count: member.points })}
            note={dotted(
              member.races && t("room.races", { count: member.races }),
              member.wins && t("boards.win_count", { count: member.wins }),
              member.dailies && t("groups.dailies", { count: member.dailies }),
              member.challenges && t("groups.challenges", { count: member.challenges }),
              former.includes(member) && t("groups.has_left"),
            )}
          />
        ))}
      </ol>
      {more}
      {!isPast && (
        <div class="small">
          <Fold title={t("groups.how_points")}>
            <p class="soft">{t("groups.week_note")}</p>
          </Fold>
        </div>
      )}
    </Section>
  );
}
