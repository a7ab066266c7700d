/** A run in a few words, the same on every list. */

import { raceTime } from "../format";
import { DECK_SIZE } from "../game/notation";
import type { Rules } from "../wire/messages";
import { t } from "../wording";

type Part = string | false | 0 | null | undefined;

interface Run {
  cards: number;
  time_ms: number | null;
}

type Counts = Record<"moves" | "undos" | "restarts", number | null>;

/** The parts that there are, on one line that breaks only between them. */
export function dotted(...parts: Part[]): string {
  return parts.flatMap((part) => (part ? part.replaceAll(" ", "\u00a0") : [])).join("\u00a0· ");
}

/** The time of a win, or else how many cards were up. */
export function feat({ cards, time_ms }: Run): string {
  return cards === DECK_SIZE ? raceTime(time_ms ?? 0) : t("room.cards", { count: cards });
}

export function effort({ cards, time_ms, moves, undos, restarts }: Run & Counts): Part[] {
  return [
    cards < DECK_SIZE && time_ms !== null && t("room.reached_at", { time: raceTime(time_ms) }),
    t("room.moves", { count: moves ?? 0 }),
    undos && t("room.undos", { count: undos }),
    restarts && t("room.restarts", { count: restarts }),
  ];
}

/** The rules that make one time unlike another. */
export function rulesOf({ difficulty, undo }: Rules): string {
  return dotted(t(`room.difficulty_${difficulty}`), t(undo ? "room.undo_on" : "room.undo_off"));
}
