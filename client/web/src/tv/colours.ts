import type { RoomState } from "../wire/messages";

/** The colour that a player has on the phones. */
export function colourIn(room: RoomState, { player }: { player: string }): number {
  const everyone = [...room.members, ...(room.race?.seats ?? [])].map((each) => each.player);
  return Math.max(0, [...new Set(everyone)].indexOf(player));
}
