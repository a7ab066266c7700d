import { isMe } from "../../session/state";
import { Button } from "../../ui/Button";
import { Section } from "../../ui/sections";
import { useShortList } from "../../ui/useShortList";
import { date } from "../../words/format";
import { t } from "../../words/wording";
import { Entries } from "../boards/Entries";
import { useHistory } from "./history";
import { type GroupProps, TOP } from "./WithGroup";

export function Day(props: GroupProps) {
  const { start, isPast, asItWas, buttons, picker } = useHistory("day", props);
  const daily = asItWas?.daily ?? [];
  const { shown, more } = useShortList(daily, isMe, TOP);
  return (
    <Section title={isPast ? date(start) : t("groups.daily")} action={buttons}>
      {picker}
      {daily.length ? (
        <Entries board="daily" entries={shown} />
      ) : (
        asItWas && <p class="soft">{t(isPast ? "groups.day_empty" : "groups.daily_empty")}</p>
      )}
      {more}
      {!isPast && !daily.some(isMe) && (
        <Button icon="calendar" href="/daily">
          {t("daily.to_today")}
        </Button>
      )}
    </Section>
  );
}
