/** A run in a few words, the same on every list. */

import type {
  Difficulty,
  Draw,
  Finish,
  MatchState,
  Result,
  RoomKind,
  RoomState,
  Rules,
  Unranked,
} from "../wire/messages";
import { raceTime, span, tenths } from "../words/format";
import { t, tOr } from "../words/wording";
import { DECK_SIZE } from "./rules/notation";

type Part = string | false | 0 | null | undefined;

/** A credit up to this is not worth a mention, unless it decided the race. */
const SMALL_CREDIT_MS = 500;

interface Run {
  cards: number;
  time_ms: number | null;
}

interface Ending {
  finish?: Finish | null;
  hints?: boolean;
}

type Counts = Record<"moves" | "undos" | "restarts", number | null>;

/** As many letters as fit on any line, in any print. */
const LONGEST_UNBROKEN = 18;

/** The parts that there are, on one line that breaks between them, or inside a long one. */
export function dotted(...parts: Part[]): string {
  const unbroken = (part: string) =>
    part.length > LONGEST_UNBROKEN ? part : part.replaceAll(" ", "\u00a0");
  return parts.flatMap((part) => (part ? unbroken(part) : [])).join("\u00a0· ");
}

/** The time of a win, or else how many cards were up. */
export function score({ cards, time_ms }: Run): string {
  return cards === DECK_SIZE ? raceTime(time_ms ?? 0) : t("room.cards", { count: cards });
}

export function counts({ cards, time_ms, moves, undos, restarts }: Run & Counts): Part[] {
  return [
    cards < DECK_SIZE && time_ms !== null && t("room.reached_at", { time: raceTime(time_ms) }),
    t("room.moves", { count: moves ?? 0 }),
    undos && t("room.undos", { count: undos }),
    restarts && t("room.restarts", { count: restarts }),
  ];
}

/** What set one racer apart. `opens` is when each seat got its cards, in milliseconds. */
export function circumstances(result: Result & Ending, results: Result[], opens: number[]): Part[] {
  const headStart = Math.round((Math.max(...opens) - (opens[result.seat] ?? 0)) / 1000);
  return [
    result.finish === "gave_up" && t("room.gave_up"),
    result.finish === null && t("room.out_of_time"),
    results.length > 1 && result.hints && t("room.had_hints"),
    headStart > 0 && t("room.has_head_start", { time: span(headStart) }),
    creditInWords(result.credit_ms, result.first_by_credit),
    result.late && t("room.late"),
    result.too_fast && !isTooShort(results) && t("room.too_fast"),
  ];
}

export function creditInWords(ms: number, hasDecided = false): Part {
  return (ms > SMALL_CREDIT_MS || hasDecided) && t("room.credit", { time: tenths(ms) });
}

/** Why the winner is not the one who was first by the clock, or else nothing. */
export function decidedByCredit(results: Result[]): string {
  return results.some((result) => result.first_by_credit) ? t("room.first_by_credit") : "";
}

/** Whether the whole race was too short for the boards, and not just somebody's win. */
export function isTooShort(results?: Result[] | null): boolean {
  return results?.every(({ too_fast }) => too_fast) ?? false;
}

/** A deal that somebody typed or pasted was not shuffled, and has no difficulty. */
export function isOwnDeal(unranked: Unranked | null): boolean {
  return unranked === "typed_seed" || unranked === "pasted_deck";
}

export function kindInWords(kind: RoomKind, isRival = false): string {
  if (isRival) return t("room.kind_rival");
  return tOr(`room.kind_${kind}`, t("room.kind_race"));
}

export function difficultyInWords(difficulty: Difficulty): string {
  return tOr(`room.difficulty_${difficulty}`, difficulty);
}

export function drawInWords(draw: Draw): string {
  return tOr(`room.draw_${draw}`, "");
}

/** What a best time is kept for. */
export function levelInWords({ draw, difficulty }: Pick<Rules, "draw" | "difficulty">): string {
  return dotted(draw === 1 && drawInWords(draw), difficultyInWords(difficulty));
}

export function unrankedInWords(why: Unranked | "too_short"): string {
  return tOr(`room.unranked_${why}`, t("room.unranked"));
}

export function nextUnrankedInWords(why: Unranked): string {
  return tOr(`room.next_unranked_${why}`, t("room.next_unranked"));
}

/** The rules that make one time unlike another. */
export function rulesOf({ draw, difficulty, undo }: Rules, ownDeal = false): string {
  const undoing = t(undo ? "room.undo_on" : "room.undo_off");
  return dotted(drawInWords(draw), !ownDeal && difficultyInWords(difficulty), undoing);
}

export function rulesInWords(
  { draw, difficulty, time_limit, undo }: Rules,
  ownDeal: boolean,
): string {
  return dotted(
    drawInWords(draw),
    !ownDeal && difficultyInWords(difficulty),
    span(time_limit),
    !undo && t("room.undo_off"),
  );
}

/** "Race 3 of 5", for the race that is running or comes next, while a match is under way. */
export function raceOfMatch(match?: MatchState | null): string {
  if (!match || match.ended) return "";
  return t("room.race_of", { number: match.races.length + 1, count: match.of });
}

/** Whether a scheduled match, the next race of one or the end of a wait is still to come. */
export function startsByItself({ match, upcoming }: RoomState): boolean {
  return Boolean(match?.waits_until || match?.next_race_at || upcoming);
}
