import { useMemo } from "preact/hooks";
import { DECK_SIZE } from "../../game/rules/notation";
import { View } from "../../game/rules/view";
import { Chart, type Point } from "../../ui/Chart";
import { isolated, nameOf } from "../../ui/Name";
import { colourClass, colourOf } from "../../ui/Racer";
import type { EndedRace, RecordedResult } from "../../wire/api";
import { clockTime } from "../../words/format";
import { t } from "../../words/wording";
import type { Playback } from "./playback";

const QUARTERS = [0, 1, 2, 3, 4].map((quarter) => (quarter * DECK_SIZE) / 4);

interface Props {
  race: EndedRace;
  playback: Playback;
  shown: RecordedResult[];
}

/** Everyone's cards up over time. The racers in the viewer are drawn boldest. */
export function Progress({ race, playback, shown }: Props) {
  const runs = useMemo(
    () => race.results.map((result) => ({ result, points: stairs(race, result) })),
    [race],
  );
  const lines = runs.map(({ result, points }) => ({
    look: `${colourClass(colourOf(result))} ${shown.includes(result) ? "" : "faint"}`,
    points,
  }));
  const half = playback.length / 2;
  const sentences = runs.map(({ result, points }) =>
    t("replays.chart_line", {
      name: isolated(result.label),
      half: clockTime(half),
      early: points.filter(([time]) => time <= half).at(-1)?.[1] ?? 0,
      late: points.at(-1)?.[1] ?? 0,
    }),
  );
  return (
    <section class="progress panel felt stack">
      <h2>{t("replays.chart")}</h2>
      <Chart
        lines={lines.reverse()}
        across={playback.length}
        levels={QUARTERS}
        ends={[clockTime(0), clockTime(playback.length)]}
        inWords={sentences.join(" ")}
      >
        <Now playback={playback} />
      </Chart>
      <ul class="row legend">
        {race.results
          .filter((result, index) => index < 6 || shown.includes(result))
          .map(({ seat, player, label }) => (
            <li key={seat} class={colourClass(colourOf({ player }))}>
              <bdi>{nameOf(label)}</bdi>
            </li>
          ))}
      </ul>
    </section>
  );
}

function Now({ playback }: { playback: Playback }) {
  const share = playback.at.value / playback.length;
  return <div class="chart-now" style={{ left: `${share * 100}%` }} />;
}

/** The corners of a line that steps at each move to or from a foundation, up to the last move. */
function stairs({ deck, rules }: EndedRace, { record, times_ms }: RecordedResult): Point[] {
  const view = View.ofDeck(deck ?? [], [], rules);
  const points: Point[] = [[0, 0]];
  record?.forEach((move, index) => {
    const [time, before] = [times_ms?.[index] ?? 0, view.cardsUp];
    view.play(move);
    if (view.cardsUp !== before) points.push([time, before], [time, view.cardsUp]);
  });
  return [...points, [times_ms?.at(-1) ?? 0, view.cardsUp]];
}
