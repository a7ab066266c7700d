import "./replay.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import { View } from "../../game/rules/view";
import { score } from "../../game/runWords";
import { TablePicture } from "../../game/table/TablePicture";
import { Button } from "../../ui/Button";
import { Avatar, RacerName } from "../../ui/Racer";
import type { EndedRace, RecordedResult } from "../../wire/api";
import { clockTime } from "../../words/format";
import { t } from "../../words/wording";
import { countAt } from "../replays/playback";
import { Place } from "./Board";
import type { Feed } from "./feed";
import { Header } from "./Header";

const LEADERS = 2;
const LONGEST_MS = 15_000;
const SLOWEST = 2;
/** The tables stand still for this long at each end, for the eye to find them. */
const PAUSE_MS = 1500;
/** Moves are shown in small batches, which a TV's slow browser keeps up with. */
const STEP_MS = 100;

/** The best placed whose runs may be shown. */
export function leadersOf(race: EndedRace): RecordedResult[] {
  return race.results
    .filter(({ place, record, name, struck }) => place && record && name && !struck)
    .slice(0, LEADERS);
}

interface Props {
  feed: Feed;
  race: EndedRace;
  onEnd(): void;
}

/** The leaders side by side, on one clock, up to the moment that settled their places. */
export function Replay({ feed, race, onEnd }: Props) {
  const leaders = leadersOf(race);
  const length = Math.max(...leaders.map(({ time_ms }) => time_ms ?? 0));
  const speed = Math.max(SLOWEST, Math.ceil(length / LONGEST_MS));
  const [at, setAt] = useState(0);
  useEffect(() => {
    const from = performance.now() + PAUSE_MS;
    const timer = setInterval(() => {
      const played = performance.now() - from;
      if (played > length / speed + PAUSE_MS) onEnd();
      else setAt(Math.max(0, Math.min(length, played * speed)));
    }, STEP_MS);
    return () => clearInterval(timer);
  }, []);
  const clock = (
    <p class="tv-clock">
      <b class="figure">{clockTime(at)}</b>
    </p>
  );
  return (
    <>
      <Header feed={feed} beside={clock}>
        <h1>{t("tv.replay", { speed })}</h1>
      </Header>
      <div class="tv-replay">
        {leaders.map((result) => (
          <Run key={result.seat} race={race} result={result} at={at} />
        ))}
      </div>
      <Button look="quiet tv-skip" icon="arrow" onPress={onEnd}>
        {t("tv.skip")}
      </Button>
    </>
  );
}

function Run({ race, result, at }: { race: EndedRace; result: RecordedResult; at: number }) {
  const until = result.time_ms ?? 0;
  const made = countAt(result.times_ms ?? [], Math.min(at, until));
  const { cardsUp, table } = useMemo(() => {
    const view = View.ofDeck(race.deck ?? [], result.record?.slice(0, made), race.rules);
    return { cardsUp: view.cardsUp, table: <TablePicture view={view} /> };
  }, [made]);
  const isDone = at >= until;
  return (
    <section class={isDone && result.place === 1 ? "first" : ""}>
      <h2>
        {isDone && <Place place={result.place} />}
        <Avatar who={result} />
        <RacerName label={result.label} kind={result.kind} />
        <b class="tv-figure figure">
          {isDone ? score(result) : t("room.cards", { count: cardsUp })}
        </b>
      </h2>
      <div class="tv-table">{table}</div>
    </section>
  );
}
