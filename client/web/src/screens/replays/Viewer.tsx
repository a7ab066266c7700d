import { computed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { View } from "../../game/rules/view";
import { TablePicture } from "../../game/table/TablePicture";
import { isolated, nameOf } from "../../ui/Name";
import { Avatar } from "../../ui/Racer";
import type { EndedRace, RecordedResult } from "../../wire/api";
import { clockTime } from "../../words/format";
import { t } from "../../words/wording";
import { Controls } from "./Controls";
import { countAt, type Playback } from "./playback";

interface Props {
  race: EndedRace;
  playback: Playback;
  /** One or two. */
  shown: RecordedResult[];
  onPick(side: number, seat: number): void;
}

export function Viewer({ race, playback, shown, onPick }: Props) {
  const times = shown.flatMap(({ times_ms }) => times_ms ?? []).sort((a, b) => a - b);
  return (
    <section class="viewer felt" aria-label={t("replays.viewer")}>
      <div class="viewer-tables">
        {shown.map((result, side) => (
          <div key={side} class="viewer-side">
            <div class="viewer-who">
              <Avatar who={result} />
              {race.results.length > 2 ? (
                <select
                  aria-label={t(side ? "replays.right_table" : "replays.left_table")}
                  value={result.seat}
                  onChange={(event) => onPick(side, Number(event.currentTarget.value))}
                >
                  {race.results.map(({ seat, label }) => (
                    <option key={seat} value={seat}>
                      {isolated(label)}
                    </option>
                  ))}
                </select>
              ) : (
                <bdi>{nameOf(result.label)}</bdi>
              )}
            </div>
            <Run race={race} result={result} playback={playback} />
          </div>
        ))}
      </div>
      <Controls playback={playback} times={times} inWords={clockTime} />
    </section>
  );
}

/** Drawn again when a move is made, and not on every frame. */
function Run(props: { race: EndedRace; result: RecordedResult; playback: Playback }) {
  const { race, result, playback } = props;
  const made = useMemo(
    () => computed(() => countAt(result.times_ms ?? [], playback.at.value)),
    [result, playback],
  ).value;
  const view = View.ofDeck(race.deck ?? [], result.record?.slice(0, made), race.rules);
  return (
    <>
      <p class="viewer-count soft figure">
        {t("room.cards_up", { count: view.cardsUp })}
        <span> · {t("room.moves", { count: made })}</span>
      </p>
      <div class="viewer-table">
        <TablePicture view={view} />
      </div>
    </>
  );
}
