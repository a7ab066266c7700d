import { MODES, type RoomKind } from "./messages";

/** What a room or a race of this kind allows. One that only a newer server knows is a race. */
export function modeOf({ kind }: { kind: RoomKind }) {
  return MODES[kind] ?? MODES.race;
}
