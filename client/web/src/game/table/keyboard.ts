/** Which key presses are the table's, and which key each one is. */

import type { Keys } from "./keys";

/** A key's name in lower case. Where a layout has no Latin letter, it is known by its place. */
export function keyOf({ key, code }: Pick<KeyboardEvent, "key" | "code">): string {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  // Digits too, since a French keyboard types them with Shift.
  return (/^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? key).toLowerCase();
}

/**
 * Keys work wherever the focus is, so that a race needs no click before its first move.
 * Returns the function that stops listening.
 */
export function listenToKeys(keys: Keys, table: HTMLElement, acceptInput: () => boolean) {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  const onKeyDown = (event: KeyboardEvent) => {
    const key = keyOf(event);
    const isUndo = key === "z" && !event.shiftKey;
    const chord = event.altKey || ((event.ctrlKey || event.metaKey) && !isUndo);
    if (chord || belongsElsewhere(event) || !acceptInput()) return;
    if (keys.press(key, event.repeat)) event.preventDefault();
  };
  // Firefox clicks a button when Space comes up, whatever happened when it went down.
  const onKeyUp = (event: KeyboardEvent) => {
    if (event.key === " " && !belongsElsewhere(event) && acceptInput()) event.preventDefault();
  };
  // A dialog that closes gives the focus back to its button, which Space would press again.
  let wasInDialog = false;
  const onFocus = ({ target }: FocusEvent) => {
    const isInDialog = target instanceof Element && target.closest("dialog") !== null;
    const isBack = wasInDialog && !isInDialog;
    wasInDialog = isInDialog;
    if (isBack) table.querySelector<HTMLElement>(".table-pile[tabindex='0']")?.focus();
  };
  addEventListener("keydown", onKeyDown, options);
  addEventListener("keyup", onKeyUp, options);
  addEventListener("focusin", onFocus, options);
  return () => listening.abort();
}

function belongsElsewhere({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("input, textarea, select, dialog, [role=dialog]")) return true;
  return key === " " && target.closest("button:not(.table-pile), summary") !== null;
}
