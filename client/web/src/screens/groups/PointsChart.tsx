import { Chart } from "../../ui/Chart";
import { isolated, nameOf } from "../../ui/Name";
import { colourClass, colourOf } from "../../ui/Racer";
import { Section } from "../../ui/sections";
import type { SeasonPage } from "../../wire/api";
import { daysLater } from "../../words/days";
import { date } from "../../words/format";
import { t } from "../../words/wording";

/** Round distances between the lines of the chart. */
const STEPS = [5, 10, 25, 50, 100, 250, 500, 1000, 2500];

export function PointsChart({ season }: { season: SeasonPage }) {
  const { chart, chart_days, first_day } = season;
  const title = t("seasons.over_time");
  if (!chart.length) return <Section title={title} empty={t("seasons.no_points")} />;
  const lines = chart.map(({ player, points }, n) => ({
    player,
    points,
    total: points.at(-1) ?? 0,
    label: season.standings.find((line) => line.player === player)?.label ?? "",
    // Two players may have one colour, so their lines are drawn differently too.
    look: `${colourClass(colourOf({ player }))} season-line-${n}`,
  }));
  const most = lines[0]?.total ?? 1;
  const step = STEPS.find((each) => most <= 4 * each) ?? most;
  const days = chart_days.at(-1) ?? 1;
  const totals = lines.map(({ label, total }) => `${isolated(label)} ${total}`);
  return (
    <Section title={title}>
      <Chart
        lines={[...lines].reverse().map(({ look, points }) => ({
          look,
          points: points.map((total, n) => [chart_days[n] ?? 0, total]),
        }))}
        across={days}
        levels={Array.from({ length: Math.ceil(most / step) + 1 }, (_, level) => level * step)}
        ends={[date(first_day), date(daysLater(first_day, days - 1))]}
        inWords={`${title}: ${totals.join(", ")}`}
      />
      <ul class="season-legend" aria-hidden="true">
        {lines.map(({ player, label, look }) => (
          <li key={player}>
            <svg viewBox="0 0 28 4" aria-hidden="true">
              <path class={look} d="M1 2h26" />
            </svg>
            <bdi>{nameOf(label)}</bdi>
          </li>
        ))}
      </ul>
    </Section>
  );
}
