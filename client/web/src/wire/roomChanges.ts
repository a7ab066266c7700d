/** The port of kabal_protocol/wire/room_changes.py, held to it by roomChanges.json. */

import type { AnyEvent, RoomChanges, RoomState } from "./messages";

type Fields = Record<string, unknown>;

/** Turns one socket's `room_changes` back into whole `room` messages. */
export class RoomAssembler {
  private room: (RoomState & { revision?: number }) | null = null;

  /** Null for changes to a room that this socket does not have. Joining again gives the whole. */
  take(message: AnyEvent | RoomChanges): AnyEvent | null {
    if (message.type === "room") this.room = message;
    if (message.type !== "room_changes") return message;
    if (message.base !== this.room?.revision) return null;
    const room = changed(this.room, message.changes) as RoomState;
    this.room = { ...room, revision: message.revision };
    return this.room;
  }
}

/** `old` is left as it is, and shares with the result what has not changed. */
function changed(old: unknown, changes: unknown): unknown {
  if (Array.isArray(old) && Array.isArray(changes)) return afterSteps(old, changes);
  if (!isMap(old) || !isMap(changes)) return changes;
  const next = { ...old };
  for (const [key, change] of Object.entries(changes)) next[key] = changed(old[key], change);
  return next;
}

function afterSteps(old: unknown[], steps: unknown[]): unknown[] {
  const next: unknown[] = [];
  let at = 0;
  for (const step of steps) {
    if (Array.isArray(step)) next.push(...step);
    else if (typeof step !== "number") next.push(changed(old[at++], step));
    else {
      next.push(...old.slice(at, at + Math.max(step, 0)));
      at += Math.abs(step);
    }
  }
  return [...next, ...old.slice(at)];
}

function isMap(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
