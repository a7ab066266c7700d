import { score } from "../../game/runWords";
import { Button } from "../../ui/Button";
import { share } from "../../ui/copy";
import { Section } from "../../ui/sections";
import { useShortList } from "../../ui/useShortList";
import type { BoardEntry } from "../../wire/api";
import { isMe } from "../../wire/me";
import { useLinkTo } from "../../wire/useLinkTo";
import { date } from "../../words/format";
import { t } from "../../words/wording";
import { Entries } from "../boards/Entries";
import { standingsText } from "../boards/standingsText";
import { useHistory } from "./history";
import { type GroupProps, TOP } from "./WithGroup";

export function Day(props: GroupProps) {
  const { start, isPast, asItWas, buttons, picker } = useHistory("day", props);
  const daily = asItWas?.daily ?? [];
  const { shown, more } = useShortList(daily, isMe, TOP);
  return (
    <Section title={isPast ? date(start) : t("groups.daily")} action={buttons} open={isPast}>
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
      {daily.length > 0 && <ShareDay day={start} entries={daily} />}
    </Section>
  );
}

/** It leads to the deal and not to the group, whose link lets anyone join. */
function ShareDay({ day, entries }: { day: string; entries: BoardEntry[] }) {
  const link = useLinkTo()(`/daily/${day}`);
  const rows = entries.map((it) => ({ ...it, score: score({ ...it, cards: it.value }) }));
  const title = t("daily.share_title", { date: date(day) });
  return (
    <Button
      look="quiet compact"
      icon="share"
      onPress={() => share(standingsText(title, rows, link))}
    >
      {t("groups.share_day")}
    </Button>
  );
}
