/** The conversation with the server: hello, requests and their answers, and picking up after a gap. */

import { batch, signal } from "@preact/signals";
import { hearTime, resetClock } from "./clock";
import { syncCookie } from "./http";
import { me } from "./me";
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
import { Refused } from "./refused";
import { Socket } from "./socket";

/** An id is never used twice in a tab, so a request that is sent again happens once. */
const FEATURES: Feature[] = ["unique_ids"];

interface Waiting<Answer> {
  resolve(answer: Answer): void;
  reject(refusal: Refused): void;
}

export const welcome = signal<Welcome | null>(null);
/** Why moves are waiting, if they are. */
export const trouble = signal<"lost" | "store_away" | null>(null);

const tab = crypto.getRandomValues(new Uint32Array(3)).join("-");
const socket = new Socket({ opened: sayHello, heard: (event) => batch(() => hear(event)), lost });
const unanswered = new Map<number, Waiting<Done> & { message: AnyRequest; sentAt?: number }>();
const listeners: ((event: AnyEvent) => void)[] = [];
const lossListeners: (() => void)[] = [];
let newcomer: (Waiting<void> & { name: string }) | null = null;
let stage: "greeting" | "rejoining" | "ready" = "greeting";
let helloSentAt = 0;
let lastId = 0;
let lastRefusal = new Refused("server_fault");
let roomCode: string | null = null;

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

/** Ask something of the server. It is asked again after a lost connection, until it is answered. */
export function request(message: AnyRequest): Promise<Done> {
  return new Promise((resolve, reject) => {
    unanswered.set(++lastId, { message, resolve, reject });
    if (stage === "ready") send(lastId);
    else socket.open();
  });
}

/** A move that cannot go now is not lost: the game sends it again when the next snapshot comes. */
export function sendMove(move: Omit<PlayMove, "type">): void {
  socket.send({ type: "move", ...move });
}

/** Close the connection and drop its requests. A room keeps the seat, and shows it as away. */
export function disconnect(): void {
  socket.close();
  unanswered.clear();
  stage = "greeting";
  newcomer = roomCode = trouble.value = null;
}

function sayHello(): void {
  const who = newcomer ? { name: newcomer.name } : { token: me.peek()?.token };
  helloSentAt = performance.now();
  socket.send({ type: "hello", version: VERSION, tab, features: FEATURES, ...who });
}

function send(id: number): void {
  const waiting = unanswered.get(id);
  if (!waiting) return;
  waiting.sentAt = performance.now();
  socket.send({ ...waiting.message, id });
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
      trouble.value = event.away ? "store_away" : null;
      break;
    case "left":
      if (event.code === roomCode) roomCode = null;
      break;
    case "done": {
      const waiting = take(event.id);
      hearTime(event.now, waiting?.sentAt);
      roomCode = event.code;
      waiting?.resolve(event);
      break;
    }
    case "refused": {
      const refusal = new Refused(event.reason, event.detail);
      if (event.id !== null) take(event.id)?.reject(refusal);
      else if (stage === "greeting" && (newcomer || !PASSING.includes(event.reason))) end(refusal);
      else lastRefusal = refusal;
    }
  }
  for (const listener of listeners) listener(event);
}

function take(id: number) {
  const waiting = unanswered.get(id);
  unanswered.delete(id);
  return waiting;
}

function greeted(event: Welcome): void {
  const { player, name, token } = event;
  const firstTime = welcome.peek()?.token !== token;
  resetClock(event.now, helloSentAt);
  welcome.value = event;
  if (me.peek()?.token !== token || me.peek()?.name !== name) me.value = { player, name, token };
  if (firstTime) syncCookie();
  newcomer?.resolve();
  newcomer = null;
  if (roomCode) rejoin(roomCode);
  else resume();
}

function rejoin(code: string): void {
  const reject = ({ reason }: Refused) => {
    if (PASSING.includes(reason)) return socket.retry();
    hear({ type: "left", code, reason });
    resume();
  };
  stage = "rejoining";
  const message = { type: "join", code, reconnect: true } as const;
  unanswered.set(++lastId, { message, resolve: resume, reject });
  send(lastId);
}

function resume(): void {
  stage = "ready";
  if (trouble.peek() === "lost") trouble.value = null;
  for (const id of unanswered.keys()) send(id);
}

function lost(code?: number): void {
  stage = "greeting";
  for (const listener of lossListeners) listener();
  trouble.value = "lost";
  for (const [id, { message }] of unanswered) {
    if (message.type === "ping" || (message.type === "join" && message.reconnect)) take(id);
  }
  if (code === CloseCode.REFUSED && !PASSING.includes(lastRefusal.reason)) end(lastRefusal);
}

/** The server will not have us, so everything that waits is told why. */
function end(refusal: Refused): void {
  const waiting = [newcomer, ...unanswered.values()];
  if (roomCode) hear({ type: "left", code: roomCode, reason: refusal.reason });
  disconnect();
  if (refusal.reason === "bad_token") me.value = null;
  for (const each of waiting) each?.reject(refusal);
}

function wake(): void {
  if (document.hidden) return;
  socket.wake();
  if (stage === "ready") request({ type: "ping" }).catch(() => {});
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
// A socket speaks for one player, so it cannot outlive a change of player.
me.subscribe((player) => {
  if (stage !== "greeting" && player?.token !== welcome.peek()?.token) disconnect();
});
