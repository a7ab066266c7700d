import { computed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { announce } from "../../../browser/announce";
import { hasLasted } from "../../../session/hasLasted";
import { play } from "../../../session/state";
import { hasUnsavedMoves } from "../../../session/unsavedMoves";
import { t } from "../../../words/wording";

/** On a sound connection, the win is stored before the last cards have landed. */
const LANDING_MS = 800;

const allUp = computed(() => play.value?.view.value.won ?? false);
const isShown = hasLasted(() => allUp.value && hasUnsavedMoves.value, LANDING_MS);

/** Stands in for the celebration while all cards are up here, and not yet on the server. */
export function NotCounted() {
  const shown = isShown.value;
  const [title, note] = [t("room.not_counted_yet"), t("room.not_counted_note")];
  useEffect(() => {
    if (shown) announce(`${title}. ${note}`);
  }, [shown]);
  if (!shown) return null;
  return (
    <p class="table-note paper">
      <span>
        <b>{title}.</b> {note}
      </span>
    </p>
  );
}
