/** The room that this tab is in, kept up to date from the server's events. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { keyForGame, remembered } from "../browser/storage";
import { Play } from "../game/rules/play";
import { erase, load } from "../game/rules/saved";
import { notify } from "../ui/notices";
import { disconnect, onEvent, onLost, sendMove } from "../wire/connection";
import { isMe, me } from "../wire/me";
import type { RaceState, Result, RoomState, Standing, TableState } from "../wire/messages";
import { modeOf } from "../wire/modes";
import { reasonText } from "../words/wording";
import { noteUncounted, tellUncounted } from "./uncountedCards";

export const room = signal<RoomState | null>(null);
/** Why this tab is out of the room, or was never let in. */
export const exit = signal<string | null>(null);
/** This tab had moves on their way when it was put out of the room. */
export const exitedUnsaved = signal(false);
/** This player's game in the latest race, once the server has dealt it. */
export const play = signal<Play | null>(null);
/** By seat, for the latest race. */
export const standings = signal<Record<number, Standing>>({});
/** The race whose results are due on screen, because this tab saw it or played in it. */
export const followed = signal<string | null>(null);
/** The code of the room that this browser has not yet left. */
export const lastRoom = remembered<string | null>("room", null);
/** The latest such room with friends, which a game alone does not replace. */
export const friendsRoom = remembered<string | null>("friends-room", null);

export const race = computed(() => room.value?.race ?? null);
export const myMember = computed(() => room.value?.members.find(isMe));
export const mySeat = computed(() => race.value?.seats.find(isMe));
export const iAmHost = computed(() => room.value?.host === me.value?.player);

/** The people who are here to race. */
export const voters = computed(() =>
  (room.value?.members ?? []).filter(
    ({ role, away, awaited, level }) => role === "racer" && (!away || awaited) && !level,
  ),
);

/** How many of them have asked for a rematch. */
export const votes = computed(() => ({
  ready: voters.value.filter(({ wants_rematch }) => wants_rematch).length,
  count: voters.value.length,
}));

/** Disconnect from the room without leaving it: the seat is held. */
export function disconnectFromRoom(): void {
  disconnect();
  clear(null);
}

/** Stop offering the way back to this room, or to any. */
export function forgetRoom(code?: string): void {
  for (const kept of [lastRoom, friendsRoom]) {
    if (!code || kept.peek() === code) kept.value = null;
  }
}

function clear(reason: string | null): void {
  batch(() => {
    exitedUnsaved.value = reason !== null && !race.peek()?.results && !!play.peek()?.waiting.peek();
    room.value = play.value = followed.value = null;
    standings.value = {};
    exit.value = reason;
  });
}

function showRoom(next: RoomState): void {
  const before = room.peek();
  if (next.race?.id !== before?.race?.id) {
    if (before?.race && next.code === before.code) dropGame(before.race);
    clear(null);
  }
  if (next.race?.results && !race.peek()?.results) closeGame(next.race, next.race.results);
  const arriving = next.code !== before?.code;
  if (next.race && (!next.race.results || (arriving && next.race.seats.some(isMe)))) {
    followed.value = next.race.id;
  }
  // A match's table is for everyone, also those who missed its latest race.
  if (next.race && next.match && (arriving || next.match.ended !== before?.match?.ended)) {
    followed.value = next.race.id;
  }
  room.value = next;
  lastRoom.value = next.code;
  if (!modeOf(next).is_solo) friendsRoom.value = next.code;
  exit.value = null;
}

function keyFor({ id }: RaceState): string {
  return keyForGame(`${id}/${me.peek()?.player}`);
}

/** The results have come. The page may have been closed since, with the game left in storage. */
function closeGame(ended: RaceState, results: Result[]): void {
  if (!ended.seats.some(isMe)) return;
  const key = keyFor(ended);
  const shown = play.peek()?.mostUpShown ?? load(key, ended.rules)?.view.mostUp ?? 0;
  noteUncounted(ended.id, shown, results);
  play.peek()?.forget();
  erase(key);
}

/** The room has gone on to its next race. */
function dropGame({ id, results }: RaceState): void {
  const game = play.peek();
  if (game?.waiting.peek() && !results) tellUncounted(id, game.mostUpShown);
  game?.forget();
}

function showTable(table: TableState): void {
  const latest = race.peek();
  if (!latest) return;
  const { id } = latest;
  play.value ??= new Play({
    rules: latest.rules,
    send: (number, move) => sendMove({ race: id, number, move }),
    saveAs: latest.results ? undefined : keyFor(latest),
  });
  play.value.hear(table);
}

// A table says why moves were taken back, but a racer who has finished has no table.
effect(() => {
  const reason = play.value?.refusal.value;
  if (!reason || !mySeat.peek()?.finish || race.peek()?.results) return;
  untracked(() => notify(reasonText(reason)));
});

onLost(() => play.peek()?.onCut());

onEvent((event) => {
  if ("race" in event && event.type !== "room" && event.race !== race.peek()?.id) return;
  switch (event.type) {
    case "room":
      return showRoom(event);
    case "table":
      return showTable(event);
    case "ack":
    case "move_refused":
      return play.peek()?.hear(event);
    case "left":
      return clear(event.reason);
    case "progress":
      standings.value = {
        ...standings.peek(),
        ...Object.fromEntries(event.standings.map((standing) => [standing[0], standing])),
      };
  }
});
