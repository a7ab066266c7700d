/** The conversation with the server: hello, requests and their answers, and picking up after a gap. */

import { batch, computed, signal } from "@preact/signals";
import { invitation, isUninvited } from "../browser/invitation";
import { address } from "../browser/router";
import { hearTime, resetClock } from "./clock";
import { Diagnosis, type Obstacle } from "./diagnosis";
import { isSame, syncCookie } from "./http";
import { isBanned, me, signOut } from "./me";
import {
  type AnyEvent,
  type AnyRequest,
  CloseCode,
  type Done,
  type Feature,
  PASSING,
  type PlayMove,
  VERSION,
  type Welcome,
} from "./messages";
import { doubtServer, heardFromServer, isReachable } from "./reach";
import { Cancelled, NotConnected, Refused } from "./refused";
import { Requests } from "./requests";
import { Socket } from "./socket";

/** An id is never used twice in a tab, so a request that is sent again happens once. */
const FEATURES: Feature[] = ["unique_ids", "room_changes", "pause", "draw_one"];

export const welcome = signal<Welcome | null>(null);
/** Why moves are waiting, if they are. It is "lost" while nobody can tell at which end. */
export const trouble = signal<"lost" | "offline" | "server_away" | null>(null);
/** A round trip is long, and the server takes the waits for cards off this player's time. */
export const isLinkSlow = signal(false);
/** What keeps a lost connection from coming back, once that is known. */
export const obstacle = signal<Error | null>(null);

const tab = crypto.getRandomValues(new Uint32Array(3)).join("-");
const socket = new Socket({
  opened,
  heard: (event) => batch(() => hear(event)),
  lost,
  isUrgent: () => roomCode !== null && !document.hidden,
});
const requests = new Requests((message) => socket.send(message));
const diagnosis = new Diagnosis();
const listeners: ((event: AnyEvent) => void)[] = [];
const lossListeners: (() => void)[] = [];
let newcomer: { name: string; resolve(): void; reject(fault: Error): void } | null = null;
let stage: "connecting" | "greeting" | "rejoining" | "ready" = "connecting";
let helloSentAt = 0;
/** The latest refusal on this socket that answered no request. It says why the socket closes. */
let lastRefusal: Refused | null = null;
let roomCode: string | null = null;

/** What the player has asked for and still waits for. */
export const asked = requests.asked;
export const isIdle = computed(() => !trouble.value && !requests.all.value.length);

export function onEvent(listener: (event: AnyEvent) => void): void {
  listeners.push(listener);
}

export function onLost(listener: () => void): void {
  lossListeners.push(listener);
}

/** Become a new player with this name. */
export function introduce(name: string): Promise<void> {
  disconnect();
  return new Promise((resolve, reject) => {
    newcomer = { name, resolve, reject };
    socket.open();
  });
}

/**
 * Ask something of the server, as soon as `when` holds. It is asked again after a lost connection,
 * until it is answered, or the player cancels it or goes to another page.
 */
export function request(message: AnyRequest, when?: () => boolean): Promise<Done> {
  return new Promise((resolve, reject) => {
    const askedAt = isAutomatic(message) ? null : address.peek().pathname;
    requests.add({ message, when, askedAt, resolve, reject });
    if (stage === "ready") requests.flush();
    else socket.open();
  });
}

/**
 * Ask now, even while the room is being joined again, and on this connection alone: if it is lost,
 * no answer comes. Null when there is no connection.
 */
export function requestAhead(message: AnyRequest): Promise<Done> | null {
  if (stage !== "ready" && stage !== "rejoining") return null;
  return new Promise((resolve, reject) => {
    requests.send(requests.add({ message, askedAt: null, isAhead: true, resolve, reject }));
  });
}

export function cancelAsked(): void {
  const isOnItsWay = asked.peek().some(({ sentAt }) => sentAt !== undefined);
  requests.cancel(({ askedAt }) => askedAt !== null);
  if (!roomCode && !requests.all.peek().length) disconnect();
  // Its answer would go unheard. Joining afresh shows the room as it really is.
  else if (isOnItsWay) socket.retry();
}

/** A move that cannot go now is not lost: the game sends it again when the next snapshot comes. */
export function sendMove(move: Omit<PlayMove, "type">): void {
  socket.send({ type: "move", ...move });
}

/** An answer is overdue, so replace the socket sooner than usual if it stays silent. */
export function doubtConnection(): void {
  socket.doubt();
}

/** Close the connection and drop its requests. A room keeps the seat, and shows it as away. */
export function disconnect(): void {
  socket.close();
  diagnosis.opened();
  stage = "connecting";
  newcomer = roomCode = trouble.value = obstacle.value = null;
  for (const dropped of requests.take(() => true)) dropped.reject(new Cancelled());
}

/** Sent to show a page, and not because the player pressed something. */
function isAutomatic(message: AnyRequest): boolean {
  if (message.type === "join") return message.code !== roomCode;
  return message.type === "ping" || message.type === "see_table";
}

function opened(): void {
  const who = newcomer
    ? { name: newcomer.name, invite: invitation.peek() }
    : { token: me.peek()?.token };
  stage = "greeting";
  lastRefusal = null;
  heardFromServer();
  diagnosis.opened();
  if (obstacle.peek() instanceof NotConnected) obstacle.value = null;
  helloSentAt = performance.now();
  socket.send({ type: "hello", version: VERSION, tab, features: FEATURES, ...who });
}

function hear(event: AnyEvent): void {
  switch (event.type) {
    case "welcome":
      greeted(event);
      break;
    case "clock":
      hearTime(event.now);
      break;
    case "store":
      trouble.value = event.away ? "server_away" : stage === "ready" ? null : "lost";
      break;
    case "link":
      isLinkSlow.value = event.slow;
      break;
    case "left":
      if (event.code === roomCode) roomCode = null;
      break;
    case "done": {
      const [answered] = requests.take(({ id }) => id === event.id);
      hearTime(event.now, answered?.sentAt);
      roomCode = event.code;
      answered?.resolve(event);
      break;
    }
    case "refused": {
      const refusal = new Refused(event.reason, event.detail, event.causes);
      if (event.reason === "bad_token" || event.reason === "banned") end(refusal);
      else if (event.id !== null) requests.take(({ id }) => id === event.id)[0]?.reject(refusal);
      else if (stage === "greeting" && (newcomer || !PASSING.includes(event.reason))) end(refusal);
      else if (event.reason === "store_away") trouble.value = "server_away";
      else lastRefusal = refusal;
    }
  }
  for (const listener of listeners) listener(event);
  if (stage === "ready") requests.flush();
}

function greeted(event: Welcome): void {
  const { player, name, token } = event;
  const firstTime = welcome.peek()?.token !== token;
  resetClock(event.now, helloSentAt);
  isLinkSlow.value = false;
  welcome.value = event;
  if (!isSame(me.peek(), event)) me.value = { player, name, token };
  if (firstTime) syncCookie();
  newcomer?.resolve();
  newcomer = null;
  if (roomCode) rejoin(roomCode);
  else resume();
}

function rejoin(code: string): void {
  const reject = (fault: Error) => {
    if (!(fault instanceof Refused)) return;
    if (PASSING.includes(fault.reason)) return socket.retry();
    hear({ type: "left", code, reason: fault.reason });
    resume();
  };
  stage = "rejoining";
  const message = { type: "join", code, reconnect: true } as const;
  requests.send(requests.add({ message, askedAt: null, resolve: resume, reject }));
}

function resume(): void {
  stage = "ready";
  obstacle.value = trouble.value = null;
}

function lost(code?: number): void {
  const neverOpened = stage === "connecting";
  stage = "connecting";
  if (trouble.peek() !== "server_away") trouble.value = navigator.onLine ? "lost" : "offline";
  for (const listener of lossListeners) listener();
  requests.take(
    ({ message }) => message.type === "ping" || (message.type === "join" && !!message.reconnect),
  );
  requests.take(({ isAhead }) => !!isAhead);
  requests.markUnsent();
  requests.cancelUnlessAskedAt(address.peek().pathname);
  if (neverOpened) diagnosis.failed().then(blockedBy);
  else if (lastRefusal && (code === CloseCode.REFUSED || code === CloseCode.TRY_LATER)) {
    if (PASSING.includes(lastRefusal.reason)) obstacle.value = lastRefusal;
    else end(lastRefusal);
  }
}

function blockedBy(found: Obstacle | null): void {
  if (!found) return;
  doubtServer();
  // The name question has a place for the cause, and may be covering the notices.
  if (newcomer) end(new NotConnected(found));
  else if (found === "server_away") [trouble.value, obstacle.value] = [found, null];
  else obstacle.value = found === "unreachable" ? null : new NotConnected(found);
}

/** The server will not have us, so everything that waits is told why. */
function end(fault: Refused | NotConnected): void {
  const waiting = [newcomer, ...requests.take(() => true)];
  const reason = fault instanceof Refused ? fault.reason : null;
  stage = "connecting";
  if (roomCode && reason) hear({ type: "left", code: roomCode, reason });
  disconnect();
  if (reason === "bad_token") signOut();
  if (reason === "banned") isBanned.value = true;
  if (reason === "not_invited") isUninvited.value = true;
  for (const each of waiting) each?.reject(fault);
}

function wake(): void {
  if (document.hidden) return;
  socket.wake();
  if (stage === "ready") request({ type: "ping" }).catch(() => {});
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
isReachable.subscribe((isBack) => isBack && stage === "connecting" && socket.wake());
addEventListener("offline", () => {
  if (trouble.peek() && stage === "connecting") trouble.value = "offline";
});
address.subscribe(({ pathname }) => requests.cancelUnlessAskedAt(pathname));
// A socket speaks for one player, so it cannot outlive a change of player.
me.subscribe((player) => {
  const isGreeted = stage === "rejoining" || stage === "ready";
  if (isGreeted && player?.token !== welcome.peek()?.token) disconnect();
});
