import { useId, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { t } from "../../words/wording";
import type { Move } from "../rules/notation";
import type { Play } from "../rules/play";
import type { View } from "../rules/view";
import { Cards } from "./Cards";
import { Celebration } from "./Celebration";
import { Controls } from "./controls";
import { HintArrow } from "./HintArrow";
import { usePainted, useSize } from "./hooks";
import { Marks } from "./Marks";
import { PileButtons } from "./PileButtons";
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

/** The table to play on. It fills its parent's box and never scrolls. `Stage` has its buttons. */
export function Table(props: Props) {
  // Another game is another table: dealt anew, with nothing held over from the last.
  const key = useMemo(() => Symbol(), [props.play]);
  return <OneGame key={key} {...props} />;
}

/** A screen reader presses a pile's button before it clicks it, and only the click counts. */
const onPileButton = (event: Event) => event.target instanceof HTMLButtonElement;

const preventDefault = (event: Event) => event.cancelable && event.preventDefault();

function OneGame({ play, locked = false, hint = null, onHint }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const help = useId();
  const controls = useMemo(() => new Controls(play), [play]);
  const measured = useSize(element, controls.size) !== null;
  const { intents, keys, pointers } = controls;
  keys.onHint = onHint;
  useLayoutEffect(() => {
    intents.locked.value = locked;
    controls.hint.value = hint;
  }, [controls, locked, hint]);
  useLayoutEffect(
    () => (element.current ? controls.start(element.current) : undefined),
    [controls],
  );
  useLayoutEffect(() => play.view.subscribe((view) => describe(element.current, view)), [play]);

  return (
    <div
      ref={element}
      class="table-top"
      role="application"
      aria-label={t("table.name")}
      aria-describedby={help}
      data-repeats
      data-locked={locked || undefined}
      data-dealing={controls.dealing.value || undefined}
      data-wreath={controls.wreath.value || undefined}
      onPointerDown={(event) => {
        if (!controls.acceptInput() || onPileButton(event)) return;
        keys.held.value = null;
        pointers.down(event, event.currentTarget);
      }}
      onPointerMove={(event) => pointers.move(event)}
      onPointerUp={(event) => pointers.up(event)}
      onPointerCancel={(event) => pointers.cancel(event)}
      // Else the browser makes gestures of a touch: a tap's would each hold up its frame, and a
      // flick's is an unseen fling, which the next tap only stops.
      onTouchStart={(event) => onPileButton(event) || preventDefault(event)}
      onContextMenu={preventDefault}
    >
      <p id={help} hidden>
        {t("table.how")}
      </p>
      {measured && <Contents controls={controls} />}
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
      <HintArrow layout={layout} move={controls.hint.value} />
      {wreath && <Celebration layout={layout} />}
    </>
  );
}
