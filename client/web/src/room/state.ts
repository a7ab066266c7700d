/** The room that this tab is in, kept up to date from the server's events. */

import { batch, computed, signal } from "@preact/signals";
import { Play } from "../game/play";
import { me } from "../me";
import { keyForGame, remembered } from "../storage";
import { hangUp, onEvent, sendMove } from "../wire/connection";
import type { RoomState, Standing, TableState } from "../wire/messages";

export const room = signal<RoomState | null>(null);
/** Why this tab is out of the room, or was never let in. */
export const exit = signal<string | null>(null);
/** This player's game in the latest race, once the server has dealt it. */
export const play = signal<Play | null>(null);
/** By seat, for the latest race. */
export const standings = signal<Record<number, Standing>>({});
/** The race whose results are due on screen, because this tab saw it or played in it. */
export const followed = signal<string | null>(null);
/** The code of the room that this browser has not yet left. */
export const lastRoom = remembered<string | null>("room", null);

export const race = computed(() => room.value?.race ?? null);
export const myMember = computed(() => room.value?.members.find(isMe));
export const mySeat = computed(() => race.value?.seats.find(isMe));
export const iAmHost = computed(() => room.value?.host === me.value?.player);

const yarns = computed(() => {
  const everyone = [...(room.value?.members ?? []), ...(race.value?.seats ?? [])];
  return [...new Set(everyone.map(({ player }) => player))];
});

export function isMe({ player }: { player: string }): boolean {
  return player === me.value?.player;
}

/** A player's colour, which is the same in the lobby, the race and the results. */
export function yarnOf({ player }: { player: string }): number {
  return Math.max(0, yarns.value.indexOf(player));
}

/** Step out of the room without leaving it: the seat is held. */
export function stepOut(): void {
  hangUp();
  clear(null);
}

function clear(reason: string | null): void {
  batch(() => {
    room.value = play.value = followed.value = null;
    standings.value = {};
    exit.value = reason;
  });
}

function showRoom(next: RoomState): void {
  const before = room.peek();
  if (next.race?.id !== before?.race?.id) {
    if (next.code === before?.code) play.peek()?.forget();
    clear(null);
  }
  if (next.race?.results) play.peek()?.forget();
  const arriving = next.code !== before?.code;
  if (next.race && (!next.race.results || (arriving && next.race.seats.some(isMe)))) {
    followed.value = next.race.id;
  }
  room.value = next;
  lastRoom.value = next.code;
  exit.value = null;
}

function showTable({ race: id, moves, cards }: TableState): void {
  const latest = race.peek();
  if (!latest) return;
  play.value ??= new Play({
    undo: latest.rules.undo,
    send: (number, move) => sendMove({ race: id, number, move }),
    saveAs: latest.results ? undefined : keyForGame(`${id}/${me.peek()?.player}`),
  });
  play.value.onTable(moves, cards);
}

onEvent((event) => {
  if ("race" in event && event.type !== "room" && event.race !== race.peek()?.id) return;
  switch (event.type) {
    case "room":
      return showRoom(event);
    case "table":
      return showTable(event);
    case "ack":
      return play.peek()?.onAck(event.number, event.cards);
    case "move_refused":
      return play.peek()?.onRefused(event.number, event.reason);
    case "left":
      return clear(event.reason);
    case "progress":
      standings.value = {
        ...standings.peek(),
        ...Object.fromEntries(event.standings.map((standing) => [standing[0], standing])),
      };
  }
});
