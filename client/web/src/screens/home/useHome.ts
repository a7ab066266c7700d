import { useEffect, useState } from "preact/hooks";
import { forgetRoom, friendsRoom, lastRoom } from "../../session/state";
import type { HomePage } from "../../wire/api";
import { me } from "../../wire/me";
import { useLive } from "../../wire/useLive";

const EVERY_MS = 30_000;

/** With the codes of a game that is still on, and of a room with friends that is still there. */
export function useHome() {
  const [[last, friends]] = useState([lastRoom.peek(), friendsRoom.peek()]);
  const codes = [...new Set([last, friends])].filter(Boolean);
  // The path names the player, so that the news of one is never shown to the next.
  const player = me.value?.player;
  const path = player ? `/api/home?rooms=${codes}#${player}` : null;
  const { reply: page } = useLive<HomePage>(path, EVERY_MS);
  // Each look at a closed room counts as a guess, against everyone at this address.
  useEffect(() => {
    for (const [code, room] of Object.entries(page?.rooms ?? {})) if (!room) forgetRoom(code);
  }, [page]);
  const game = page?.game ?? (last && last !== friends && page?.rooms[last]?.running && last);
  const room = friends && friends !== game && page?.rooms[friends] && friends;
  return { page, game: game || undefined, room: room || undefined };
}
