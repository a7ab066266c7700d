/** The server's time. The device's own date is never read, since it may be minutes off. */

import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { later } from "../browser/timeout";

/** An answer that seems older than this is no slow answer: the server's clock was set back. */
const SET_BACK_MS = 5000;

const offset = signal(0);
let quickestTrip = Number.POSITIVE_INFINITY;

export function serverNow(): number {
  return performance.now() + offset.value;
}

/** Start afresh, because a sleeping device may have stopped its stopwatch. */
export function resetClock(now: number, askedAt: number): void {
  quickestTrip = Number.POSITIVE_INFINITY;
  hearTime(now, askedAt);
}

/** Learn from a time that the server sent, in answer to something sent at `askedAt` or unasked. */
export function hearTime(now: number, askedAt?: number): void {
  const heardAt = performance.now();
  if (now < serverNow() - SET_BACK_MS) offset.value = now - heardAt;
  if (askedAt !== undefined && heardAt - askedAt < quickestTrip) {
    quickestTrip = heardAt - askedAt;
    offset.value = now + quickestTrip / 2 - heardAt;
  } else {
    offset.value = Math.max(offset.peek(), now - heardAt);
  }
}

/** Whole seconds since a moment, negative before it. The component is redrawn as each one turns. */
export function useSecondsSince(moment: number): number {
  const [, redraw] = useState({});
  const seconds = Math.floor((serverNow() - moment) / 1000);
  useEffect(() => {
    return later(moment + (seconds + 1) * 1000 - serverNow() + 1, () => redraw({}));
  });
  return seconds;
}
