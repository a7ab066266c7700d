import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Keys that follow each other faster than this are still meant for the game that just ended. */
const QUIET_MS = 700;
const CONTROLS = "a, button, input, select, textarea, summary, dialog";

interface Props {
  /** What counts down, and so is kept out of the note that a screen reader follows. */
  above?: ComponentChildren;
  note?: string;
  /** A lesser action, which Enter never presses. */
  aside?: ComponentChildren;
  children?: ComponentChildren;
}

/** The bar at the foot of the screen, which holds the one thing to do next. Enter presses it. */
export function ActionBar({ above, note, aside, children }: Props) {
  const row = useRef<HTMLDivElement>(null);
  const listening = useEnter(() => row.current?.querySelector<HTMLElement>(".primary")?.click());
  return (
    <div class="action-bar">
      {above}
      <p class="soft small" role="status">
        {note}
      </p>
      {aside}
      <div class="row" ref={row}>
        {children}
        {children && listening && (
          <span class="enter-key" aria-hidden="true">
            ↵
          </span>
        )}
      </div>
    </div>
  );
}

/** Acts on an Enter that follows a quiet moment and is for no control. True while it would. */
function useEnter(act: () => void): boolean {
  const quiet = useSignal(false);
  useLayoutEffect(() => {
    let timer = 0;
    const waitForQuiet = () => {
      quiet.value = false;
      clearTimeout(timer);
      timer = window.setTimeout(() => (quiet.value = true), QUIET_MS);
    };
    const hear = ({ key, repeat, target }: KeyboardEvent) => {
      const isFree = !(target as Element).closest(CONTROLS);
      if (key === "Enter" && !repeat && isFree && quiet.peek()) act();
      waitForQuiet();
    };
    waitForQuiet();
    addEventListener("keydown", hear);
    return () => {
      clearTimeout(timer);
      removeEventListener("keydown", hear);
    };
  }, []);
  return quiet.value;
}
