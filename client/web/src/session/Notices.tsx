/** Passing notices, and what the server has not yet got: moves, and what the player asked for. */

import "./notices.css";
import { computed } from "@preact/signals";
import { onRoomPage } from "../browser/router";
import { Button } from "../ui/Button";
import { notice, onStage } from "../ui/notices";
import { asked, cancelAsked, obstacle, trouble } from "../wire/connection";
import type { AnyRequest } from "../wire/messages";
import { isReachable } from "../wire/reach";
import { explain } from "../wire/refused";
import { type Key, t } from "../words/wording";
import { hasLasted } from "./hasLasted";
import { room } from "./state";
import { hasUnsavedMoves, isOverdue } from "./unsavedMoves";

/** Most gaps mend themselves, and most answers come, before anyone needs to know. */
const GAP_MS = 1000;
const ANSWER_MS = 2000;

const LABELS: Partial<Record<AnyRequest["type"], Key>> = {
  add_bot: "room.add_bot",
  create_room: "room.new_room",
  give_up: "room.give_up",
  hint: "room.hint",
  last_minute: "room.last_minute",
  leave: "room.leave",
  play_challenge: "room.kind_challenge",
  play_daily: "room.kind_daily",
  race_ghost: "room.kind_ghost",
  race_rival: "room.kind_rival",
  react: "room.react",
  rematch: "room.rematch",
  resume: "room.play_on",
  start: "room.start",
  take_seat: "room.take_seat",
};

/** These wait for the server to find a deal, when many have asked for one at once. */
const DEALING: AnyRequest["type"][] = ["race_rival", "start", "start_match"];

const troubleHasLasted = hasLasted(() => trouble.value !== null, GAP_MS);
export const isServerLongAway = hasLasted(() => trouble.value === "server_away", GAP_MS);
const askingHasLasted = hasLasted(() => asked.value.length > 0, ANSWER_MS);

/** A room and a table have their own words for it. Elsewhere, one line above the page says it. */
export const isOutOfReach = computed(() => !isReachable.value && !room.value && !onStage.value);

const state = computed(() => {
  if (isOutOfReach.value) return null;
  if (obstacle.value) return explain(obstacle.value);
  if (trouble.value && (troubleHasLasted.value || isOverdue.value)) {
    return t(`room.trouble_${trouble.value}`);
  }
  return isOverdue.value ? t("room.trouble_overdue") : null;
});

const waitingFor = computed(() => {
  if (!state.value && !askingHasLasted.value) return "";
  const wantsDeal = asked.value.some(({ message }) => DEALING.includes(message.type));
  if (wantsDeal && !state.value && isReachable.value) {
    // A room says it to everyone in it.
    return onRoomPage.value && room.value?.finding_deal ? "" : t("room.finding_a_deal");
  }
  const labels = asked.value.map(({ message }) => t(LABELS[message.type] ?? "room.your_change"));
  return labels.length ? t("room.waiting_to", { what: [...new Set(labels)].join(", ") }) : "";
});

export function Notices() {
  return (
    <div class="notices" role="status">
      {state.value && (
        <p class="trouble">
          {state.value}
          {hasUnsavedMoves.value && ` ${t("room.unsaved")}`}
        </p>
      )}
      {waitingFor.value && (
        <p class="waiting">
          <span>{waitingFor.value}</span>
          <Button look="compact" onPress={cancelAsked}>
            {t("room.cancel")}
          </Button>
        </p>
      )}
      {notice.value && <p key={notice.value}>{notice.value}</p>}
    </div>
  );
}
