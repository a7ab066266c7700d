import { useEffect, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import type { CalendarDay, DailyDay, Calendar as Month } from "../../wire/api";
import { useApi } from "../../wire/http";
import {
  dayAs,
  daysBetween,
  daysLater,
  mondayOf,
  monthInWords,
  monthsAround,
} from "../../words/days";
import { date } from "../../words/format";
import { t } from "../../words/wording";

const WEEK = [0, 1, 2, 3, 4, 5, 6];

/** The month around the day on show. Each day that has begun links to its own page. */
export function Calendar({ shown }: { shown: DailyDay }) {
  const [month, setMonth] = useState(shown.day.slice(0, 7));
  useEffect(() => setMonth(shown.day.slice(0, 7)), [shown.day]);
  const { reply } = useApi<Month>(`/api/daily/calendar?month=${month}`);
  const known = new Map([...(reply?.days ?? []), shown].map((each) => [each.day, each]));
  const [first, last] = monthsAround(`${month}-01`, 1);
  const monday = mondayOf(first);
  const blanks = daysBetween(monday, first);
  const days = Array.from({ length: daysBetween(first, last) + 1 }, (_, n) => daysLater(first, n));
  const turnTo = (day: string) => () => setMonth(day.slice(0, 7));
  return (
    <div class="calendar stack">
      <header class="row apart">
        <Button
          look="quiet"
          icon="back"
          repeats
          label={t("daily.earlier_month")}
          onPress={turnTo(daysLater(first, -1))}
        />
        <h2 aria-live="polite">{monthInWords(first)}</h2>
        <Button
          look="quiet"
          icon="arrow"
          repeats
          label={t("daily.later_month")}
          disabled={month >= shown.today.slice(0, 7)}
          onPress={turnTo(daysLater(last, 1))}
        />
      </header>
      <div class="calendar-days figure">
        {WEEK.map((n) => (
          <small key={n} aria-hidden="true">
            {dayAs(daysLater(monday, n), { weekday: "narrow" })}
          </small>
        ))}
        {blanks > 0 && <span style={{ gridColumn: `span ${blanks}` }} />}
        {days.map((day) => (
          <Day key={day} day={day} known={known.get(day)} shown={shown} />
        ))}
      </div>
      <p class="calendar-marks soft small" aria-hidden="true">
        <span class="won">{t("daily.mark_won")}</span>
        <span class="won_later">{t("daily.mark_won_later")}</span>
        <span class="played">{t("daily.mark_played")}</span>
      </p>
      <p class={reply?.badge ? "calendar-badge earned" : "calendar-badge soft small"}>
        <Icon name="badge" />
        {t(reply?.badge ? "daily.badge_earned" : "daily.badge_how")}
      </p>
    </div>
  );
}

function Day({ day, known, shown }: { day: string; known?: CalendarDay; shown: DailyDay }) {
  const number = Number(day.slice(8));
  if (day > shown.today) return <span aria-hidden="true">{number}</span>;
  const result = known?.attempt.result;
  const mark = result?.won ? "won" : known?.won_later ? "won_later" : result && "played";
  const words = [
    date(day, "full"),
    mark && t(`daily.mark_${mark}`),
    known?.players && t("daily.players", { count: known.players }),
  ];
  return (
    <a
      href={day === shown.today ? "/daily" : `/daily/${day}`}
      class={mark ?? ""}
      aria-label={words.filter(Boolean).join(", ")}
      aria-current={day === shown.day && "date"}
    >
      {number}
    </a>
  );
}
