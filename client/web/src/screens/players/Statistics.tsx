/** A player's figures over every kind of game. */

import { useState } from "preact/hooks";
import { difficultyInWords, drawInWords } from "../../game/runWords";
import { Chart, levelsFor } from "../../ui/Chart";
import { Choice } from "../../ui/Choice";
import { Fold } from "../../ui/Fold";
import { type Fact, Facts, Section } from "../../ui/sections";
import type { DifficultyStats, Stats, Tally } from "../../wire/api";
import { clockTime, raceTime, timeGap } from "../../words/format";
import { activeLanguage, t, tOr } from "../../words/wording";

/** Round distances between the lines of the chart, in seconds. */
const STEPS = [5, 10, 15, 30, 60, 120, 300, 600, 1800];
const AVERAGED = 10;
const STEADY_MS = 1000;

export function Statistics({ stats }: { stats: Stats }) {
  // One game on a typed seed must not hide the times that the player came to see.
  const levels = [...stats.difficulties, ...stats.draw_one].sort((a, b) => b.played - a.played);
  const [chosen, choose] = useState({ draw: levels[0]?.draw, difficulty: levels[0]?.difficulty });
  const ofDraw = chosen.draw === 1 ? stats.draw_one : stats.difficulties;
  const title = t("statistics.title");
  const level = ofDraw.find(({ difficulty }) => difficulty === chosen.difficulty) ?? ofDraw[0];
  if (!level) return <Section title={title} empty={t("statistics.empty")} />;
  const kinds = Object.entries(stats.kinds).map(
    ([kind, tally]): Fact => [tOr(`statistics.kind_${kind}`, kind), wonOf(tally)],
  );
  const hasBoth = ofDraw.length < levels.length;
  const only: Fact | false = ofDraw.length === 1 && [
    t("room.difficulty"),
    difficultyInWords(level.difficulty),
  ];
  const onlyDraw: Fact | false = !hasBoth && level.draw === 1 && [t("room.draw"), drawInWords(1)];
  return (
    <Section title={title}>
      {hasBoth && (
        <Choice
          label={t("room.draw")}
          options={([3, 1] as const).map((draw) => [draw, drawInWords(draw)] as const)}
          value={level.draw}
          onChange={(draw) => choose({ ...chosen, draw })}
        />
      )}
      {!only && (
        <Choice
          label={t("room.difficulty")}
          options={ofDraw.map(
            ({ difficulty }) => [difficulty, difficultyInWords(difficulty)] as const,
          )}
          value={level.difficulty}
          onChange={(difficulty) => choose({ ...chosen, difficulty })}
        />
      )}
      <Facts
        facts={[
          ...[onlyDraw, only].filter((fact) => fact !== false),
          [t("statistics.won"), wonOf(level)],
          ...times(level),
        ]}
      />
      <RecentTimes times={level.recent_ms} />
      <p class="soft small">{t("statistics.timed")}</p>
      <Fold title={t("statistics.by_kind")}>
        <Facts facts={[...kinds, [t("statistics.first_places"), stats.first_places]]} />
      </Fold>
    </Section>
  );
}

function wonOf({ won, played, win_rate }: Tally): string {
  const rate = (win_rate ?? 0).toLocaleString(activeLanguage.value, { style: "percent" });
  return t("statistics.won_of", { won, played, rate });
}

function times(level: DifficultyStats): Fact[] {
  const { best_ms, average_ms, trend_ms } = level;
  if (best_ms === null) return [[t("statistics.best"), "–"]];
  const replay = `/races/${level.best_race}?seat=${level.best_seat}`;
  const facts: Fact[] = [[t("statistics.best"), <a href={replay}>{raceTime(best_ms)}</a>]];
  const count = Math.min(AVERAGED, level.recent_ms.length);
  if (count > 1) facts.push([t("statistics.average", { count }), raceTime(average_ms ?? 0)]);
  if (trend_ms !== null) facts.push([t("statistics.trend"), trendInWords(trend_ms)]);
  return facts;
}

function trendInWords(ms: number): string {
  if (Math.abs(ms) < STEADY_MS) return t("statistics.steady");
  return t(ms < 0 ? "statistics.faster" : "statistics.slower", { time: timeGap(Math.abs(ms)) });
}

function RecentTimes({ times }: { times: number[] }) {
  if (times.length < 2) return null;
  const seconds = times.map((ms) => ms / 1000);
  return (
    <Chart
      lines={[{ look: "accented", points: seconds.map((time, win) => [win, time]) }]}
      across={times.length - 1}
      levels={levelsFor(seconds, STEPS)}
      levelInWords={(level) => clockTime(1000 * level)}
      ends={[t("statistics.earlier"), t("statistics.latest")]}
      inWords={t("statistics.chart", { times: times.map(clockTime).join(", ") })}
    />
  );
}
