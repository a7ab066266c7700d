import { useId, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Move } from "../game/notation";
import type { Play } from "../game/play";
import type { View } from "../game/view";
import { t } from "../wording";
import { Cards } from "./Cards";
import { Celebration } from "./Celebration";
import { Controls } from "./controls";
import { usePainted, useSize } from "./hooks";
import type { Intents } from "./intents";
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
  const controls = useMemo(() => new Controls(play), [play]);
  const measured = useSize(element, controls.size) !== null;
  controls.onHint = onHint;
  useLayoutEffect(() => controls.lock(locked), [controls, locked]);
  useLayoutEffect(() => controls.start(), [controls]);
  useLayoutEffect(() => controls.pointOut(hint), [controls, hint]);
  useLayoutEffect(() => play.view.subscribe((view) => describe(element.current, view)), [play]);

  const { keys, pointers } = controls;
  return (
    <div
      ref={element}
      class="table-top"
      role="application"
      aria-label={t("table.name")}
      aria-describedby={help}
      data-locked={locked || undefined}
      data-dealing={controls.dealing.value || undefined}
      data-wreath={controls.wreath.value || undefined}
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
      {measured && <Contents controls={controls} />}
      <RejectionNotice rejection={controls.intents.rejection} />
    </div>
  );
}

/** Written straight to the element, since a render would hold up the move's frame. */
function describe(table: HTMLElement | null, view: View): void {
  const moves = String(view.record.length);
  if (!table || table.dataset.moves === moves) return;
  table.dataset.moves = moves;
  if (view.won) table.dataset.won = "true";
  else delete table.dataset.won;
}

/** Only the cards are drawn in a move's own frame. All that lies under and over them follows it. */
function Contents({ controls }: { controls: Controls }) {
  const { keys } = controls;
  const layout = usePainted(controls.layout);
  const wreath = controls.wreath.value;
  const cards = useMemo(() => <Cards scene={controls.scene} />, [controls]);
  return (
    <>
      <Marks layout={layout} />
      {cards}
      <PileButtons
        layout={layout}
        held={usePainted(keys.held)}
        hinted={layout.piles.markedBy(controls.hint.value).place}
        showKeys={usePainted(keys.used) && !wreath}
        onChoose={controls.choose}
      />
      {wreath && <Celebration layout={layout} />}
    </>
  );
}

function RejectionNotice({ rejection }: { rejection: Intents["rejection"] }) {
  return rejection.value && <p class="table-notice">{reasonInWords(rejection.value.reason)}</p>;
}
