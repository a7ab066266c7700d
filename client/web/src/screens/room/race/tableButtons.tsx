/** The buttons that play on the table. Each submits an intent, as a tap or a key does. */

import "./table-buttons.css";
import { computed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { largePrint } from "../../../browser/preferences";
import { usePainted } from "../../../game/table/hooks";
import { type Intent, tableIntents } from "../../../game/table/intents";
import { reasonInWords } from "../../../game/table/words";
import { Button } from "../../../ui/Button";
import { Confirm } from "../../../ui/Dialog";
import { Icon } from "../../../ui/Icon";
import { t } from "../../../words/wording";

/** A finger that stays longer is resting, and one that goes further is on its way elsewhere. */
const TAP = { ms: 600, px: 24 };

const submit = (intent: Intent) => tableIntents.peek()?.submit(intent);
const canUndo = computed(() => tableIntents.value?.canUndo.value ?? false);
const rejection = computed(() => tableIntents.value?.rejection.value?.reason);

/** What a draw would do now, or null when there is none to make. */
const nextDraw = computed(() => {
  if (!tableIntents.value?.open.value) return null;
  const { stock, waste } = tableIntents.value.piles.value.view;
  if (stock.length) return "table.move_d";
  return waste.length ? "table.turn_over" : null;
});

export const undo = () => submit({ type: "undo" });

export function UndoButton() {
  return (
    <Button icon="undo" label={t("room.undo")} disabled={!canUndo.value} repeats onPress={undo}>
      <span>{t("room.undo")}</span>
    </Button>
  );
}

export function RestartQuestion({ onClose }: { onClose(): void }) {
  return (
    <Confirm
      title={t("table.restart_question")}
      text={t("table.restart_note")}
      yes={t("room.restart")}
      onYes={() => submit({ type: "restart" })}
      onClose={onClose}
    />
  );
}

/** Small tools, why the last move was not made, and on an upright screen Draw, under the thumb. */
export function ThumbRow({ children }: { children?: ComponentChildren }) {
  const reason = rejection.value;
  return (
    <div class="thumb-row">
      <div class="thumb-tools">
        {reason && <p class="table-notice">{reasonInWords(reason)}</p>}
        <button
          type="button"
          class="button quiet round large-print"
          aria-label={t("table.large_print")}
          title={t("table.large_print")}
          aria-pressed={largePrint.value}
          onClick={() => {
            largePrint.value = !largePrint.value;
          }}
        >
          <Icon name="large_print" />
        </button>
        {children}
        <PutUpButton />
      </div>
      <DrawButton />
    </div>
  );
}

/** What the A key and a right click do. */
function PutUpButton() {
  return (
    <Button
      look="quiet put-up"
      icon="put_up"
      label={t("table.put_up_safe")}
      repeats
      onPress={() => submit({ type: "send_safe_cards_up" })}
    >
      {t("table.put_up")}
    </Button>
  );
}

/**
 * Draws for a short touch that begins and ends on it, and for no other. It reads touches itself,
 * since a browser makes no click of a tap while the other thumb is still on the glass.
 */
function DrawButton() {
  const next = usePainted(nextDraw);
  const press = useRef<PointerEvent | null>(null);
  const draw = () => submit({ type: "draw" });
  const release = (event: PointerEvent) => {
    const began = press.current;
    if (began?.pointerId !== event.pointerId) return;
    press.current = null;
    const slid = Math.hypot(event.clientX - began.clientX, event.clientY - began.clientY);
    if (slid < TAP.px && event.timeStamp - began.timeStamp < TAP.ms) draw();
  };
  return (
    <button
      type="button"
      class="button draw"
      data-repeats
      disabled={!next}
      onPointerDown={(event) => {
        press.current = next && event.pointerType === "touch" ? event : null;
      }}
      onPointerUp={release}
      onTouchMove={(event) => event.cancelable && event.preventDefault()}
      onTouchEnd={(event) => event.cancelable && event.preventDefault()}
      onClick={draw}
    >
      <Icon name="draw" />
      {t(next ?? "table.move_d")}
    </button>
  );
}
