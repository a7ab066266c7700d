/** Who leads while a race runs, by the rules that will place them when it ends. */

import { HIDDEN_AT_START, shareDone } from "../../../game/rules/progress";
import type { SeatState, Standing } from "../../../wire/messages";

export interface LiveRacer
  extends Pick<SeatState, "player" | "name" | "label" | "kind" | "finish">,
    Partial<Pick<SeatState, "hints" | "late" | "provisional">> {
  seat: number;
  /** Null until a card is up, and for a win that may still be beaten. Exact ties share a place. */
  place: number | null;
  /** How far along the lane, from 0 to 1. It has no say in the place. */
  done: number;
  mostUp: number;
  mostUpMs: number;
  hidden: number;
  /** Not told of an earlier try. */
  moves?: number;
}

export type SeatedRacer = Required<LiveRacer> & SeatState;

export function rank(seats: SeatState[], standings: Record<number, Standing>): SeatedRacer[] {
  const racers = seats.map((state, seat): SeatedRacer => {
    const [, cardsUp = 0, hidden = HIDDEN_AT_START, moves = 0, mostUp = 0, mostUpMs = 0] =
      standings[seat] ?? [];
    const done = shareDone(cardsUp, hidden);
    const racer = { ...state, seat, place: null, done, mostUp, mostUpMs, hidden, moves };
    // A finish is sent at once, and may overtake the progress that led to it.
    if (state.finish !== "won") return racer;
    return { ...racer, done: 1, mostUp: 52, hidden: 0, mostUpMs: state.finish_ms ?? mostUpMs };
  });
  return placed(racers.filter(({ out }) => !out));
}

/** The leader first, each with their place among these. */
export function placed<Racer extends LiveRacer>(field: Racer[]): Racer[] {
  const racers = field.map((racer) => ({ ...racer }));
  racers.sort(compare).forEach((racer, index) => {
    const ahead = racers[index - 1];
    if (!racer.mostUp || racer.provisional) return;
    racer.place = ahead && !compare(ahead, racer) ? ahead.place : index + 1;
  });
  return racers;
}

/** As many as there is room for, in their order: the leaders, the player and those nearest. */
export function shortlist<Row>(ranked: Row[], mine: number, room: number): Row[] {
  const leaders = Math.max(1, Math.floor((room - 2) / 2));
  const near = room - leaders;
  const from = Math.max(leaders, Math.min(mine - Math.floor(near / 2), ranked.length - near));
  return [...ranked.slice(0, leaders), ...ranked.slice(from, from + near)];
}

function compare(a: LiveRacer, b: LiveRacer): number {
  return b.mostUp - a.mostUp || a.mostUpMs - b.mostUpMs;
}
