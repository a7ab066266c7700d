/** The moments that the screen must mark: the deal, this player's win, and each rival's finish. */

import { computed, effect, signal } from "@preact/signals";
import { announce } from "../../../browser/announce";
import { isParty } from "../../../game/party";
import { mySeat, play, race } from "../../../session/state";
import { nameOf } from "../../../ui/Name";
import { sound } from "../../../ui/sound";
import { isMe } from "../../../wire/me";
import { clockTime } from "../../../words/format";
import { t, tOr } from "../../../words/wording";

const CELEBRATION_MS = 5000;

/** The race that this player has just won. Its table stays on screen for the celebration. */
export const celebrating = signal<string | null>(null);

const racing = () => !mySeat.peek()?.finish && !race.peek()?.results;
const allUp = computed(() => play.value?.view.value.won ?? false);
/** The acknowledgement and the room's news of a win can come in either order. */
const isStored = computed(() => play.value?.won.value || mySeat.value?.finish === "won");

effect(() => {
  if (!allUp.value || !racing()) return;
  return effect(() => {
    if (!isStored.value) return;
    celebrating.value = race.peek()?.id ?? null;
    const timer = setTimeout(endCelebration, CELEBRATION_MS);
    return () => {
      clearTimeout(timer);
      endCelebration();
    };
  });
});

export function endCelebration(): void {
  celebrating.value = null;
}

play.subscribe((dealt) => {
  if (!dealt || dealt.view.peek().record.length || !racing()) return;
  sound("go");
  announce(t("room.go"));
});

let before = race.peek();
race.subscribe((now) => {
  now?.seats.forEach((seat, number) => {
    if (now.id !== before?.id || before.seats[number]?.finish || !seat.finish || isMe(seat)) return;
    if (isParty(now) && seat.finish !== "won") return;
    const time = clockTime(seat.finish_ms ?? 0);
    const name = nameOf(seat.label);
    announce(tOr(`room.rival_${seat.finish}`, t("room.rival_finished"), { name, time }));
  });
  before = now;
});
