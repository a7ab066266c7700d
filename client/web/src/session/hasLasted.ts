import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { later } from "../browser/timeout";

/** True once something that is read from signals has held for `ms` without a break. */
export function hasLasted(read: () => boolean, ms: number): ReadonlySignal<boolean> {
  const [holds, lasted] = [computed(read), signal(false)];
  effect(() => {
    lasted.value = false;
    if (!holds.value) return;
    return later(ms, () => (lasted.value = true));
  });
  return lasted;
}
