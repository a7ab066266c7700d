/** What the server is told of a player's games. No game ever waits for it. */

import { effect } from "@preact/signals";
import { later } from "../../browser/timeout";
import { notify } from "../../ui/notices";
import type { PracticeRecord } from "../../wire/api";
import { api } from "../../wire/http";
import { isBanned, me } from "../../wire/me";
import { PASSING } from "../../wire/messages";
import { isReachable } from "../../wire/reach";
import { explain, isRefusal, NotConnected, Refused } from "../../wire/refused";
import { t } from "../../words/wording";
import { type Game, outbox, stock } from "./kept";

const MOST_WAITING = 500;
const PATIENCE_MS = 15_000;
const AGAIN_MS = 5000;
/** These say nothing of the record, which therefore stays. */
const NOT_NOW = [...PASSING, "bad_token", "banned", "not_invited", "wrong_origin", "not_found"];

export function within<Reply>(ms: number, work: Promise<Reply>): Promise<Reply> {
  return new Promise((resolve, reject) => {
    work.then(resolve, reject).finally(later(ms, () => reject(new NotConnected("server_away"))));
  });
}

let latest: Promise<unknown> = Promise.resolve();

/** In order, so that a pause cannot overtake its start, and never as another player. */
export function post<Reply>(path: string, body: object): Promise<Reply> {
  const token = me.peek()?.token;
  const reply = latest.then(() => {
    if (token !== me.peek()?.token || !isReachable.peek()) throw new NotConnected("server_away");
    return within(PATIENCE_MS, api<Reply>(path, "POST", body));
  });
  // The server has begun anew at this address, so the other deals in stock are no good either.
  latest = reply.catch((fault) => isRefusal(fault, "bad_ticket") && stock.set({}));
  return reply;
}

export function recordOf({ deal, moves, times_ms, played_ms, offline }: Game): PracticeRecord {
  return { ticket: deal.ticket, moves, times_ms, played_ms, offline };
}

/** Keeps an ended game until the server has taken it. One with no move is no game. */
export function handIn(game: Game): void {
  const record = { ...recordOf(game), offline: game.offline || !isReachable.peek() };
  if (game.moves.length) outbox.set([...outbox.now(), record].slice(-MOST_WAITING));
}

/** The tickets of games that the server would not count. */
export const refused = new Set<string>();

let isSending = false;

async function sendWaiting(): Promise<void> {
  const [record] = outbox.now();
  if (isSending || !record || !me.peek() || isBanned.peek() || !isReachable.peek()) return;
  isSending = true;
  const isDone = await post("/api/me/practice/records", record).then(
    () => true,
    (fault) => isFinal(fault) && refused.add(record.ticket),
  );
  isSending = false;
  if (isDone) return outbox.set(outbox.now().filter(({ ticket }) => ticket !== record.ticket));
  outbox.set(outbox.now().map((each) => ({ ...each, offline: true })));
}

function isFinal(fault: unknown): boolean {
  if (!(fault instanceof Refused) || NOT_NOW.includes(fault.reason)) return false;
  notify(t("practice.not_counted", { why: explain(fault) }));
  return true;
}

let waiting = "";
effect(() => {
  const before = waiting;
  waiting = `${outbox.signal.value.length} ${me.value?.token} ${isReachable.value} ${isBanned.value}`;
  // Nothing but a failed try leaves all of that as it was.
  return later(waiting === before ? AGAIN_MS : 0, sendWaiting);
});
