/** What this browser remembers. A browser may forbid storage, and the page then plays without. */

import { type Signal, signal } from "@preact/signals";

const PREFIX = "kabal/1/";

/** A signal that starts from what was last stored under `name`, and stores each change. */
export function remembered<Value>(name: string, fallback: Value): Signal<Value> {
  const key = PREFIX + name;
  let current = fallback;
  try {
    current = JSON.parse(localStorage.getItem(key) ?? "null") ?? fallback;
  } catch {}
  const value = signal(current);
  value.subscribe((next) => {
    if (next === current) return;
    current = next;
    try {
      if (next === null) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(next));
    } catch {}
  });
  return value;
}
