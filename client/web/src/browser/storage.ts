/** What this browser remembers. A browser may forbid storage, and the page then plays without. */

import { type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { basePath } from "./basePath";

// Storage belongs to a host name, and two Kabals may share one.
const PREFIX = `kabal/1${basePath}/`;
const GAMES_KEPT = 8;

/** The keys that outlast a player. */
const ofDevice = new Set<string>();
const resets = new Map<string, () => void>();

/**
 * A signal that starts from what was last stored under `name`, and stores each change. It is the
 * player's, and is forgotten with them. The name has no slash in it.
 */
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
  resets.set(key, () => {
    stored = fallback;
    value.value = fallback;
  });
  return value;
}

/**
 * As `remembered`, for what several tabs change. A tab that has slept has missed their news, so
 * each change starts from `now`, which looks in storage again.
 */
export function shared<Value>(name: string, fallback: Value, { isDevices = false } = {}) {
  const key = PREFIX + name;
  if (isDevices) ofDevice.add(key);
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
  resets.set(key, () => {
    seen = null;
    value.value = fallback;
  });
  globalThis.addEventListener?.("storage", (event) => event.key === key && now());
  return { signal: value as ReadonlySignal<Value>, now, set };
}

/** As `remembered`, for what stays when the player goes. Call it in the first load. */
export function deviceRemembers<Value>(name: string, fallback: Value): Signal<Value> {
  ofDevice.add(PREFIX + name);
  return remembered(name, fallback);
}

/** Their rooms and games, also those that were stored by screens which are not loaded now. */
export function forgetWhatPlayerLeft(): void {
  for (const key of new Set([...storedKeys(), ...resets.keys()])) {
    // Any other slash is the path of another Kabal on this host.
    const isOurs = key.startsWith(PREFIX) && /^(game\/|[^/]+$)/.test(key.slice(PREFIX.length));
    if (!isOurs || ofDevice.has(key)) continue;
    write(key, null);
    resets.get(key)?.();
  }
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

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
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
