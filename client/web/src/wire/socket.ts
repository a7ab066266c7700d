import { decode, encode } from "@msgpack/msgpack";
import { ownAddress } from "../browser/basePath";
import {
  type AnyEvent,
  type AnyRequest,
  CloseCode,
  type Hello,
  type PlayMove,
  type RoomChanges,
  type TvHello,
} from "./messages";
import { RoomAssembler } from "./roomChanges";

/** The server sends its clock every 5 s, so three missed ones mean a dead socket. */
const SILENCE_MS = 15_000;
/** One missed clock is enough when an answer is overdue as well. */
const DOUBT_MS = 6_000;
const HANDSHAKE_MS = 10_000;
const WAKING_MS = 3_000;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5_000;
const URGENT_WAIT_MS = 1_000;

interface Listener {
  opened(): void;
  heard(event: AnyEvent): void;
  lost(code?: number): void;
  /** A game's clock runs again from the moment when the server is back. */
  isUrgent?(): boolean;
}

/** A websocket that opens itself again, from `open` until `close`. */
export class Socket {
  private current: WebSocket | null = null;
  private wanted = false;
  private failures = 0;
  /** Counts the silence while there is a websocket, and the wait for the next while there is none. */
  private timer = 0;
  private deadline = 0;

  constructor(private readonly listener: Listener) {}

  open(): void {
    this.wanted = true;
    if (this.current) return;
    const socket = new WebSocket(`${ownAddress().replace(/^http/, "ws")}/ws`);
    const rooms = new RoomAssembler();
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.listener.opened();
    socket.onclose = ({ code }) => this.retry(code);
    socket.onmessage = ({ data }) => {
      this.expectWithin(SILENCE_MS);
      const event = rooms.take(decode(data) as AnyEvent | RoomChanges);
      if (!event) return this.retry(CloseCode.RECONNECT);
      // A greeting alone proves little: the server may fail again at the next request.
      if (event.type === "done" || event.type === "clock") this.failures = 0;
      this.listener.heard(event);
    };
    this.current = socket;
    this.expectWithin(SILENCE_MS);
    // A browser allows one handshake at a time, so one that hangs would hold up all later ones.
    setTimeout(() => socket.readyState === WebSocket.CONNECTING && socket.close(), HANDSHAKE_MS);
  }

  send(message: Hello | TvHello | PlayMove | AnyRequest): void {
    if (this.current?.readyState !== WebSocket.OPEN) return;
    this.current.send(encode(message, { ignoreUndefined: true }));
  }

  /** The device has woken or changed network: wait no longer, and doubt what looks open. */
  wake(): void {
    if (this.current) this.expectWithin(WAKING_MS);
    else if (this.wanted) this.open();
  }

  doubt(): void {
    const isOpen = this.current?.readyState === WebSocket.OPEN;
    if (isOpen && performance.now() + DOUBT_MS < this.deadline) this.expectWithin(DOUBT_MS);
  }

  close(): void {
    this.wanted = false;
    clearTimeout(this.timer);
    const socket = this.current;
    this.current = null;
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    // Closed in mid-handshake, it would be logged as a failure.
    socket.onopen = () => socket.close();
    if (socket.readyState === WebSocket.OPEN) socket.close();
  }

  private expectWithin(ms: number): void {
    clearTimeout(this.timer);
    this.deadline = performance.now() + ms;
    this.timer = window.setTimeout(() => this.retry(), ms);
  }

  /** Drop this websocket and open another after a while. */
  retry(code?: number): void {
    const dropped = this.current;
    this.close();
    dropped?.close();
    this.wanted = true;
    const atOnce = code === CloseCode.RECONNECT && this.failures === 0;
    const most = this.listener.isUrgent?.() ? URGENT_WAIT_MS : LONGEST_WAIT_MS;
    const longest = Math.min(most, FIRST_WAIT_MS * 2 ** this.failures++);
    // Spread out, so that a restarted server is not met by everyone in the same instant.
    const wait = atOnce ? 0 : longest * (0.5 + Math.random() / 2);
    this.timer = window.setTimeout(() => this.open(), wait);
    this.listener.lost(code);
  }
}
