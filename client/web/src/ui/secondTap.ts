/**
 * A second tap on the same spot is meant for what the first one pressed. By then a dialog, the next
 * row or the button's own undo may be there, so it presses nothing. A doubled or held key is the same.
 *
 * Taps anywhere else are never held up.
 */

const WINDOW_MS = 500;
const SAME_SPOT_PX = 24;
/** What is meant to be pressed again and again. Nothing is held back for as long as it is there. */
const REPEATS = "[data-repeats], .field";
const CONTROLS = "a, button, label, summary";

type Press = PointerEvent | KeyboardEvent;

/** The press that is under way. */
let press: Press | null = null;
let isSecond = false;
/** The press before it, if that made a click. */
let first: { press: Press; until: number; repeater: Element | null } | null = null;
const resting = new Set<Element>();

export function ignoreSecondTaps(): void {
  addEventListener("pointerdown", begin, true);
  addEventListener("keydown", begin, true);
  // It would move the focus out of a field that has just been given it.
  addEventListener("mousedown", (event) => isSecond && event.preventDefault(), true);
  addEventListener("click", click, true);
  // The table makes no clicks of touches, and the results may come in under a busy thumb.
  addEventListener("pointerup", (event) => !isSecond && repeaterOf(event) && land(event), true);
  addEventListener("input", (event) => event instanceof InputEvent && forget(), true);
}

function begin(next: Press): void {
  press = next;
  isSecond = isAgain(next);
  if (!isSecond) forget();
  else if (first && !("key" in next)) {
    next.stopPropagation(); // Cards do not wait for a click.
    watch(first, next);
  }
}

function isAgain(next: Press): boolean {
  if (!first || first.repeater?.isConnected) return false;
  const [earlier, isQuick] = [first.press, next.timeStamp < first.until];
  if ("key" in next)
    return "key" in earlier && next.key === earlier.key && (isQuick || next.repeat);
  if ("key" in earlier) return false;
  const apart = Math.hypot(next.clientX - earlier.clientX, next.clientY - earlier.clientY);
  return isQuick && apart < SAME_SPOT_PX;
}

function click(event: MouseEvent): void {
  if (isSecond) {
    event.preventDefault();
    event.stopImmediatePropagation();
    isSecond = false;
  } else land(event);
}

function land(event: Event): void {
  if (!press) return; // A script's click, or the one that a label passes on.
  first = { press, until: event.timeStamp + WINDOW_MS, repeater: repeaterOf(event) };
  if (!("key" in press)) watch(first, press);
  press = null;
}

function forget(): void {
  first = null;
  wake();
}

function repeaterOf({ target }: Event): Element | null {
  return target instanceof Element ? target.closest(REPEATS) : null;
}

/** Whatever comes under the spot meanwhile takes no pointer, so it does not look pressed in vain. */
function watch(tap: NonNullable<typeof first>, spot: PointerEvent): void {
  const again = () => {
    if (tap !== first) return;
    if (performance.now() < tap.until) watch(tap, spot);
    else wake();
  };
  // Not frame by frame at the table: a move must wait for the next frame if one has just been drawn.
  if (tap.repeater?.isConnected) {
    afterNextChange(again);
    return;
  }
  requestAnimationFrame(again);
  const control = document.elementFromPoint(spot.clientX, spot.clientY)?.closest(CONTROLS);
  control?.setAttribute("data-resting", "");
  if (control) resting.add(control);
}

function afterNextChange(work: () => void): void {
  const observer = new MutationObserver(() => {
    observer.disconnect();
    work();
  });
  observer.observe(document.body, { childList: true, subtree: true });
}

function wake(): void {
  for (const control of resting) control.removeAttribute("data-resting");
  resting.clear();
}
