import { useEffect, useState } from "preact/hooks";
import { date } from "../format";
import { Button } from "../frame/Button";
import { Icon } from "../frame/Icon";
import type { CalendarDay, DailyDay, Calendar as Month } from "../wire/api";
import { useApi } from "../wire/http";
import { activeLanguage, t } from "../wording";

const WEEK = [0, 1, 2, 3, 4, 5, 6];

/** The month around the day on show. Each day that has begun links to its own page. */
export function Calendar({ shown }: { shown: DailyDay }) {
  const [month, setMonth] = useState(shown.day.slice(0, 7));
  useEffect(() => setMonth(shown.day.slice(0, 7)), [shown.day]);
  const { reply } = useApi<Month>(`/api/daily/calendar?month=${month}`);
  const known = new Map([...(reply?.days ?? []), shown].map((each) => [each.day, each]));
  const [year = 0, number = 1] = month.split("-").map(Number);
  const dayOf = (day: number, monthsOn = 0) => new Date(Date.UTC(year, number - 1 + monthsOn, day));
  const blanks = (dayOf(1).getUTCDay() + 6) % 7;
  const days = Array.from({ length: dayOf(0, 1).getUTCDate() }, (_, n) => written(dayOf(n + 1)));
  const turn = (monthsOn: number) => () => setMonth(written(dayOf(1, monthsOn)).slice(0, 7));
  return (
    <section class="calendar panel stack">
      <header class="row apart">
        <Button look="quiet" icon="back" label={t("daily.earlier_month")} onPress={turn(-1)} />
        <h2 aria-live="polite">{named(dayOf(1), { month: "long", year: "numeric" })}</h2>
        <Button
          look="quiet"
          icon="arrow"
          label={t("daily.later_month")}
          disabled={month >= shown.today.slice(0, 7)}
          onPress={turn(1)}
        />
      </header>
      <div class="calendar-days figure">
        {WEEK.map((n) => (
          <small key={n} aria-hidden="true">
            {named(dayOf(1 - blanks + n), { weekday: "narrow" })}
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
    </section>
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

const written = (day: Date) => day.toISOString().slice(0, 10);

const named = (day: Date, parts: Intl.DateTimeFormatOptions) =>
  day.toLocaleDateString(activeLanguage.value, { ...parts, timeZone: "UTC" });
