/** Staying in a room with friends while looking at a replay, a board or any other page. */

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
import { isUnderWay } from "./Match";

const ROOM_OF_TAB = "kabal/1/room-of-tab";

const onFrontPage = computed(() => address.value.pathname === "/");

/** Going to the front page is going home, except in the middle of a match. */
export const lookingAround = computed(
  () =>
    !!room.value &&
    !modeOf(room.value).is_solo &&
    !onRoomPage.value &&
    (!onFrontPage.value || isUnderWay(room.value)),
);

function disconnectIfGone(): void {
  if (room.peek() && !onRoomPage.peek() && !lookingAround.peek()) disconnectFromRoom();
}

address.subscribe(disconnectIfGone);

me.subscribe((player) => {
  if (lookingAround.peek() && player?.token !== welcome.peek()?.token) disconnectFromRoom();
});

/** A reload is no way of leaving. Only a reload comes back, since a copied tab would take the seat. */
async function rejoinAfterReload(): Promise<void> {
  const code = readInTab(ROOM_OF_TAB);
  try {
    if (!code || !me.peek() || onRoomPage.peek() || !wasReloaded()) return;
    await request({ type: "join", code });
    const isWaitedFor = mySeat.peek()?.finish === null && !room.peek()?.race?.results;
    if (isWaitedFor) navigate(`/r/${code}`);
    disconnectIfGone();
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
  const was = before;
  before = now;
  if (!now || now.code !== was?.code) return;
  if (now.race?.id !== was.race?.id && lookingAround.peek()) navigate(`/r/${now.code}`);
  else if (isUnderWay(was)) disconnectIfGone();
});

export function BackToRoom() {
  // The front page has the way back in its news.
  if (!lookingAround.value || !room.value || onFrontPage.value) return null;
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
