import "./lanes.css";
import { computed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clockTime, ordinal } from "../format";
import { Icon } from "../frame/Icon";
import { RacerName, Token, yarnClass } from "../frame/Racer";
import { reducedMotion } from "../preferences";
import { isMe, race, room, standings, yarnOf } from "../room/state";
import { t } from "../wording";
import { type Runner, rank } from "./ranking";

export const runners = computed(() => rank(race.value?.seats ?? [], standings.value));

interface Props {
  runners: Runner[];
  /** Makes each rival's lane a button. */
  onPick?(seat: number): void;
}

/** A track for each racer, from no cards up to 52. Lanes glide past each other at an overtaking. */
export function Lanes({ runners, onPick }: Props) {
  const list = useGlide(runners.map(({ seat }) => seat).join());
  const away = new Set(room.value?.members.filter((each) => each.away).map((each) => each.player));
  return (
    <ol class="lanes" ref={list}>
      {runners.map((runner) => (
        <Lane key={runner.seat} runner={runner} away={away.has(runner.player)} onPick={onPick} />
      ))}
    </ol>
  );
}

function Lane({ runner, away, onPick }: { runner: Runner; away: boolean } & Pick<Props, "onPick">) {
  const { finish, place, label } = runner;
  const mine = isMe(runner);
  const absent = away && !finish;
  const marks = [mine && "mine", absent && "away", place === 1 && "leading", finish];
  const sign = finish ? (finish === "won" ? "check" : "flag") : absent && "away";
  return (
    <li
      class={`lane ${yarnClass(yarnOf(runner))} ${marks.filter(Boolean).join(" ")}`}
      style={{ "--up": runner.cardsUp / 52 }}
    >
      <span class="lane-place figure">
        {place === 1 && <Icon name="crown" />}
        <span class={place === 1 ? "unseen" : ""}>{place && ordinal(place)}</span>
      </span>
      <RacerName label={mine ? t("room.you") : label} kind={runner.kind} />
      <b class="lane-count figure">
        {sign ? <Icon name={sign} /> : null}
        {runner.mostUp}
      </b>
      <span class="lane-track">
        <span class="lane-runner">
          {/* A new element at each move, so that the token hops. */}
          <Token key={runner.moves} name={runner.name} kind={runner.kind} yarn={yarnOf(runner)} />
        </span>
      </span>
      <span class="lane-note">{describe(runner, absent)}</span>
      {onPick && !mine && (
        <button
          type="button"
          class="cover"
          aria-label={t("room.see_table", { name: label })}
          onClick={() => onPick(runner.seat)}
        />
      )}
    </li>
  );
}

function describe(runner: Runner, absent: boolean): string {
  if (runner.finish === "won") return t("room.done_in", { time: clockTime(runner.mostUpMs) });
  if (runner.finish) return t("room.gave_up");
  return [
    absent ? t("room.away") : t("room.hidden", { count: runner.hidden }),
    t("room.moves", { count: runner.moves }),
    runner.hints && t("room.has_hints"),
    runner.late && t("room.late"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** When `order` changes, slides each child of the list from where it was to where it now is. */
function useGlide(order: string) {
  const list = useRef<HTMLOListElement>(null);
  const spots = useRef(new WeakMap<Element, [number, number, number]>()).current;
  useLayoutEffect(() => {
    for (const lane of (list.current?.children ?? []) as Iterable<HTMLElement>) {
      const { offsetLeft: x, offsetTop: y, offsetWidth: width } = lane;
      const [wasX, wasY, wasWide] = spots.get(lane) ?? [x, y, width];
      spots.set(lane, [x, y, width]);
      // Another width means that the screen was turned, and nobody overtook.
      if (reducedMotion.peek() || wasWide !== width || (wasX === x && wasY === y)) continue;
      const translate = [`${wasX - x}px ${wasY - y}px`, "0 0"];
      lane.animate({ translate }, { duration: 220, easing: "ease-out" });
    }
  }, [order]);
  return list;
}
