import { useEffect, useLayoutEffect } from "preact/hooks";
import { activeLanguage, t } from "../../words/wording";
import type { Playback } from "./playback";

const SIGNS = {
  play: "M8 5v14l11-7Z",
  pause: "M7 5h3v14H7Zm7 0h3v14h-3Z",
  step_back: "M18 7v10l-8-5ZM6 7v10",
  step_on: "M6 7v10l8-5Zm12 0v10",
};

interface Props {
  playback: Playback;
  /** When the moves on show were made, in order. */
  times: readonly number[];
  inWords(moment: number): string;
}

/** Play, step, scrub and speed, by hand or by key. */
export function Controls({ playback, times, inWords }: Props) {
  useEffect(() => () => playback.pause(), [playback]);
  useLayoutEffect(() => {
    const hear = (event: KeyboardEvent) => onKey(event, playback, times);
    addEventListener("keydown", hear);
    return () => removeEventListener("keydown", hear);
  }, [playback, times]);
  const speed = `${playback.speed.value.toLocaleString(activeLanguage.value)}×`;
  return (
    <div class="playback" data-repeats>
      <Sign name="step_back" onPress={() => playback.step(times, -1)} />
      <Sign
        name={playback.playing.value ? "pause" : "play"}
        look="primary"
        onPress={() => playback.toggle()}
      />
      <Sign name="step_on" onPress={() => playback.step(times, 1)} />
      <Scrubber playback={playback} inWords={inWords} />
      <button
        type="button"
        class="button compact figure speed"
        aria-label={t("replays.speed", { speed })}
        onClick={() => playback.changeSpeed(1, { wrap: true })}
      >
        {speed}
      </button>
    </div>
  );
}

function Sign(props: { name: keyof typeof SIGNS; look?: string; onPress(): void }) {
  const label = t(`replays.${props.name}`);
  return (
    <button
      type="button"
      class={`button round ${props.look ?? "quiet"}`}
      aria-label={label}
      title={label}
      onClick={props.onPress}
    >
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d={SIGNS[props.name]} />
      </svg>
    </button>
  );
}

function Scrubber({ playback, inWords }: Omit<Props, "times">) {
  const at = playback.at.value;
  return (
    <>
      <input
        type="range"
        aria-label={t("replays.position")}
        aria-valuetext={inWords(at)}
        max={playback.length}
        value={at}
        style={{ "--played": `${(100 * at) / (playback.length || 1)}%` }}
        onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
      />
      <span class="moment figure">{inWords(at)}</span>
    </>
  );
}

function onKey(event: KeyboardEvent, playback: Playback, times: readonly number[]): void {
  const target = event.target as Element;
  const hasOwnUse =
    target.matches("select, [type=radio]") || (event.key === " " && target.matches("button"));
  if (hasOwnUse || event.ctrlKey || event.metaKey || event.altKey) return;
  const act = {
    " ": () => playback.toggle(),
    ArrowLeft: () => playback.step(times, -1),
    ArrowRight: () => playback.step(times, 1),
    Home: () => playback.seek(0),
    End: () => playback.seek(playback.length),
    "+": () => playback.changeSpeed(1),
    "=": () => playback.changeSpeed(1),
    "-": () => playback.changeSpeed(-1),
  }[event.key];
  if (!act) return;
  event.preventDefault();
  act();
}
