import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { nameOf } from "../../ui/Name";
import { Section } from "../../ui/sections";
import { useShortList } from "../../ui/useShortList";
import type { SeasonPage, SeasonStanding } from "../../wire/api";
import { isMe } from "../../wire/me";
import { dayAs, daysInWords, daysLater } from "../../words/days";
import { date, ordinal } from "../../words/format";
import { t } from "../../words/wording";

/** A year for a large office would be 70,000 cells, so a month is drawn at a time. */
const DAYS_SHOWN = 31;

interface Column {
  day: string;
  href: string;
  isMatch: boolean;
  placeOf(line: SeasonStanding): string | undefined;
}

/** Each member's points, day by day. */
export function Glance({ group, season }: { group: string; season: SeasonPage }) {
  const [pagesBack, setPagesBack] = useState(0);
  const scorers = season.standings.filter(({ points }) => points);
  const { shown, more } = useShortList(scorers, isMe);
  const scroller = useRef<HTMLDivElement>(null);
  // A phone has room for a week, which should be the latest.
  useLayoutEffect(() => {
    if (scroller.current) scroller.current.scrollLeft = scroller.current.scrollWidth;
  }, [pagesBack, scorers.length > 0]);
  if (!scorers.length) return null;
  const days = season.chart_days.at(-1) ?? 0;
  const end = days - pagesBack * DAYS_SHOWN;
  const start = Math.max(0, end - DAYS_SHOWN);
  const columns = columnsOf(group, season, start, end);
  const title = t("seasons.glance");
  const steps = days > DAYS_SHOWN && (
    <div class="group-steps" data-repeats>
      <Button
        look="quiet"
        icon="back"
        label={t("seasons.earlier")}
        disabled={start === 0}
        onPress={() => setPagesBack(pagesBack + 1)}
      />
      <Button
        look="quiet"
        icon="arrow"
        label={t("seasons.later")}
        disabled={pagesBack === 0}
        onPress={() => setPagesBack(pagesBack - 1)}
      />
    </div>
  );
  return (
    <Section title={title} action={steps}>
      <p class="soft small">
        {daysInWords(daysLater(season.first_day, start), daysLater(season.first_day, end - 1))}
      </p>
      <div ref={scroller} class="season-glance">
        <table class="figure" aria-label={title}>
          <thead>
            <tr>
              <td />
              {columns.map(({ day, href, isMatch }) => (
                <th key={href} scope="col">
                  <a href={href}>
                    <small aria-hidden="true">
                      {isMatch ? "★" : dayAs(day, { weekday: "narrow" })}
                    </small>
                    <span aria-hidden="true">{Number(day.slice(-2))}</span>
                    <span class="unseen">
                      {isMatch ? t("seasons.match_on", { day: date(day) }) : date(day)}
                    </span>
                  </a>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((line) => (
              <tr key={line.player}>
                <th scope="row">
                  <bdi>{nameOf(line.label)}</bdi>
                </th>
                {columns.map(({ href, placeOf }) => (
                  <Cell key={href} place={Number(placeOf(line))} scale={season.scale} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {season.matches.length > 0 && <p class="soft small">★ {t("seasons.is_match")}</p>}
      {more}
    </Section>
  );
}

function Cell({ place, scale }: { place: number; scale: number[] }) {
  if (!place) return <td />;
  return (
    <td
      class={place === 1 ? "won" : place <= 3 ? "podium" : "played"}
      title={place < scale.length ? ordinal(place) : undefined}
    >
      {scale[place - 1]}
    </td>
  );
}

function columnsOf(group: string, season: SeasonPage, start: number, end: number): Column[] {
  return Array.from({ length: end - start }, (_, n) => start + n).flatMap((index) => {
    const day = daysLater(season.first_day, index);
    const matches = season.matches.map<Column>((match, n) => ({
      day: match.day,
      href: `/matches/${match.id}`,
      isMatch: true,
      placeOf: (line) => line.matches[n],
    }));
    return [
      { day, href: `/g/${group}?day=${day}`, isMatch: false, placeOf: (line) => line.days[index] },
      ...matches.filter((match) => match.day === day),
    ];
  });
}
