import { draw } from "../browser/preferences";
import type { Rules } from "../wire/messages";

/** What a new room, challenge or planned match starts from. */
export function usualRules(): Rules {
  return { time_limit: 600, difficulty: "easy", undo: true, draw: draw.peek() };
}
