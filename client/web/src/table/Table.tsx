import { useId, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Move } from "../game/notation";
import type { Play } from "../game/play";
import { leftHanded } from "../preferences";
import { t } from "../wording";
import { Cards } from "./Cards";
import { Celebration } from "./Celebration";
import { Controls } from "./controls";
import { useSize } from "./hooks";
import { Layout } from "./layout";
import { Marks } from "./Marks";
import { PileButtons } from "./PileButtons";
import { reasonInWords } from "./words";
import "./table.css";

interface Props {
  play: Play;
  /** No input, and no finishing by itself. */
  locked?: boolean;
  /** A move to point out. */
  hint?: Move | null;
  /** Called for the H key. */
  onHint?: (() => void) | undefined;
}

/** The table to play on. It fills its parent's box and never scrolls. */
export function Table(props: Props) {
  // Another game is another table: dealt anew, with nothing held over from the last.
  const key = useMemo(() => Symbol(), [props.play]);
  return <OneGame key={key} {...props} />;
}

/** A screen reader presses a pile's button before it clicks it, and only the click counts. */
const onPileButton = (event: Event) => event.target instanceof HTMLButtonElement;

function OneGame({ play, locked = false, hint = null, onHint }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const help = useId();
  const size = useSize(element);
  const controls = useMemo(() => new Controls(play), [play]);
  if (size) controls.size = size;
  controls.onHint = onHint;
  useLayoutEffect(() => controls.lock(locked), [controls, locked]);
  useLayoutEffect(() => controls.start(), [controls]);

  const { keys, pointers } = controls;
  const { piles, drag, held, showKeys, rejection, dealing, wreath } = controls.scene();
  const layout = size && new Layout(size, piles, leftHanded.value);
  const hinted = piles.markedBy(hint);
  return (
    <div
      ref={element}
      class="table-top"
      role="application"
      aria-label={t("table.name")}
      aria-describedby={help}
      data-moves={piles.view.record.length}
      data-won={piles.view.won || undefined}
      data-locked={locked || undefined}
      data-dealing={dealing || undefined}
      data-wreath={wreath || undefined}
      onPointerDown={(event) => {
        if (!controls.acceptInput() || onPileButton(event)) return;
        keys.held.value = null;
        pointers.down(event, event.currentTarget);
      }}
      onPointerMove={(event) => pointers.move(event, event.currentTarget)}
      onPointerUp={(event) => pointers.up(event, event.currentTarget)}
      onPointerCancel={(event) => pointers.cancel(event)}
      // The mouse events that a browser makes up after a tap would each hold up its frame.
      onTouchEnd={(event) => onPileButton(event) || (event.cancelable && event.preventDefault())}
      onContextMenu={(event) => event.preventDefault()}
    >
      <p id={help} hidden>
        {t("table.how")}
      </p>
      {size && layout && (
        <>
          <Marks layout={layout} />
          <Cards
            layout={layout}
            drag={drag}
            marked={held === null ? hinted.slots : piles.movable(held)}
            shaken={rejection?.slots}
            wreath={wreath}
          />
          <PileButtons
            size={size}
            piles={controls.piles}
            held={held}
            hinted={hinted.place}
            showKeys={showKeys && !wreath}
            onChoose={controls.choose}
          />
          {wreath && <Celebration layout={layout} />}
        </>
      )}
      {rejection && <p class="table-notice">{reasonInWords(rejection.reason)}</p>}
    </div>
  );
}
