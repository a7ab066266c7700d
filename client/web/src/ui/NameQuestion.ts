/** The only question that Kabal asks, and only once. ways-back/NameForm.tsx draws it. */

import { signal } from "@preact/signals";
import { me } from "../wire/me";

/** Set while the question is open. */
export const answer = signal<((named: boolean) => void) | null>(null);

/** Ask for a name unless this browser has a player. False when the question is dismissed. */
export async function ensurePlayer(): Promise<boolean> {
  if (me.peek()) return true;
  const named = await new Promise<boolean>((resolve) => {
    answer.value = resolve;
  });
  answer.value = null;
  return named;
}
