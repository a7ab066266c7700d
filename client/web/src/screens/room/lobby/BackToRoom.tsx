/** Staying in a room with friends while looking at a replay, a board or any page but home. */

import { readInTab, wasReloaded, writeInTab } from "../../../browser/storage";
import "./back-to-room.css";
import { computed } from "@preact/signals";
import { address, navigate, onRoomPage } from "../../../browser/router";
import { disconnectFromRoom, mySeat, room, votes } from "../../../session/state";
import { Icon } from "../../../ui/Icon";
import { request, welcome } from "../../../wire/connection";
import { me } from "../../../wire/me";
import { modeOf } from "../../../wire/modes";
import { t } from "../../../words/wording";

const ROOM_OF_TAB = "kabal/1/room-of-tab";

export const lookingAround = computed(
  () =>
    !!room.value &&
    !modeOf(room.value).is_solo &&
    !onRoomPage.value &&
    address.value.pathname !== "/",
);

address.subscribe(() => {
  if (room.peek() && !onRoomPage.peek() && !lookingAround.peek()) disconnectFromRoom();
});

me.subscribe((player) => {
  if (lookingAround.peek() && player?.token !== welcome.peek()?.token) disconnectFromRoom();
});

/** A reload is no way of leaving. Only a reload comes back, since a copied tab would take the seat. */
async function rejoinAfterReload(): Promise<void> {
  const code = readInTab(ROOM_OF_TAB);
  const isAround = !onRoomPage.peek() && address.peek().pathname !== "/";
  try {
    if (!code || !me.peek() || !isAround || !wasReloaded()) return;
    await request({ type: "join", code });
    const isWaitedFor = mySeat.peek()?.finish === null && !room.peek()?.race?.results;
    if (isWaitedFor) navigate(`/r/${code}`);
  } finally {
    // Not before now, or a second reload would find the room forgotten.
    room.subscribe((now) => {
      writeInTab(ROOM_OF_TAB, now && !modeOf(now).is_solo ? now.code : "");
    });
  }
}

// The room may have closed. The page is whole without it.
rejoinAfterReload().catch(() => {});

let before = room.peek();
room.subscribe((now) => {
  const hasNewRace = now?.code === before?.code && now?.race?.id !== before?.race?.id;
  before = now;
  if (now && hasNewRace && lookingAround.peek()) navigate(`/r/${now.code}`);
});

export function BackToRoom() {
  if (!lookingAround.value || !room.value) return null;
  const { code, race } = room.value;
  const running = race && !race.results;
  return (
    <aside class="back-to-room felt">
      <a href={`/r/${code}`}>
        <Icon name="back" />
        {t("room.back_to_the_room")}
      </a>
      <p class="soft" role="status">
        {running ? t("room.race_is_on") : votes.value.ready > 0 && t("room.votes", votes.value)}
      </p>
    </aside>
  );
}
