import type { RoomState } from "../../../wire/messages";

const UNRANKED_DEALS = {
  fresh: null,
  seed: "typed_seed",
  deck: "pasted_deck",
  repeat: "repeated_deal",
} as const;

/** Why the room's next race will be unranked, if it will. */
export function whyUnranked({ deal, members }: RoomState) {
  const helped = members.some((each) => each.role === "racer" && (each.hints || each.head_start));
  return UNRANKED_DEALS[deal] ?? (helped ? "helped" : null);
}
