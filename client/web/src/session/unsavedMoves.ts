/** Moves that are on the screen and not yet on the server. */

import { computed, effect, signal } from "@preact/signals";
import { doubtConnection } from "../wire/connection";
import { play, race } from "./state";

const OVERDUE_MS = 1500;

export const hasUnsavedMoves = computed(
  () => !race.value?.results && Boolean(play.value?.waiting.value),
);
/** A move has gone unanswered for so long that the connection may have died in silence. */
export const isOverdue = signal(false);

/** For `request`: moves that are still on their way must count before what is asked. */
export const allSaved = () => !hasUnsavedMoves.peek();

effect(() => {
  if (!hasUnsavedMoves.value) return;
  // Read so that each acknowledgement starts the wait afresh.
  play.value?.acknowledged.value;
  const timer = setTimeout(() => {
    isOverdue.value = true;
    doubtConnection();
  }, OVERDUE_MS);
  return () => {
    clearTimeout(timer);
    isOverdue.value = false;
  };
});
