/** What this browser remembers. A browser may forbid storage, and the page then plays without. */

import { type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { basePath } from "./basePath";

// Storage belongs to a host name, and two Kabals may share one.
const PREFIX = `kabal/1${basePath}/`;
const GAMES_KEPT = 8;

/** A signal that starts from what was last stored under `name`, and stores each change. */
export function remembered<Value>(name: string, fallback: Value): Signal<Value> {
  const key = PREFIX + name;
  let stored = read(key) ?? fallback;
  const value = signal<Value>(stored);
  value.subscribe((next) => {
    if (next !== stored) write(key, next);
    stored = next;
  });
  // Another tab has changed it.
  globalThis.addEventListener?.("storage", (event) => {
    if (event.key !== key) return;
    stored = read(key) ?? fallback;
    value.value = stored;
  });
  return value;
}

/**
 * As `remembered`, for what several tabs change. A tab that has slept has missed their news, so
 * each change starts from `now`, which looks in storage again.
 */
export function shared<Value>(name: string, fallback: Value) {
  const key = PREFIX + name;
  const value = signal<Value>(fallback);
  // While storage stays as it was seen, our own value stands, also one that could not be stored.
  let seen: string | null = null;
  const now = (): Value => {
    const text = readText(key);
    const hasChanged = text !== seen;
    seen = text;
    if (hasChanged) value.value = read(key) ?? fallback;
    return value.peek();
  };
  const set = (next: Value): void => {
    write(key, next);
    seen = readText(key);
    value.value = next;
  };
  now();
  globalThis.addEventListener?.("storage", (event) => event.key === key && now());
  return { signal: value as ReadonlySignal<Value>, now, set };
}

/** The key for one game's moves. Games that were walked away from make room for newer ones. */
export function keyForGame(game: string): string {
  const [list, key] = [`${PREFIX}games`, `${PREFIX}game/${game}`];
  const keys = [...new Set<string>([key, ...(read(list) ?? [])])];
  for (const old of keys.splice(GAMES_KEPT)) write(old, null);
  write(list, keys);
  return key;
}

/** What this tab alone remembers through a reload. */
export function readInTab(key: string): string | null {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

/** False where the browser forbids it. */
export function writeInTab(key: string, text: string | null): boolean {
  try {
    if (text === null) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

export function wasReloaded(): boolean {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return arrival?.type === "reload";
}

function readText(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function read(key: string) {
  try {
    return JSON.parse(readText(key) ?? "null");
  } catch {
    return null;
  }
}

function write(key: string, value: unknown): void {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The value then lasts until the page is closed.
  }
}
