/** The only question that Kabal asks, and only once. ways-back/NameForm.tsx draws it. */

import { signal } from "@preact/signals";
import { me } from "../wire/me";
import { doubtServer, isReachable } from "../wire/reach";
import { t } from "../words/wording";
import { notify } from "./notices";

/** Set while the question is open. */
export const answer = signal<((named: boolean) => void) | null>(null);

/** Ask for a name unless this browser has a player. False when they give none, or cannot. */
export async function ensurePlayer(): Promise<boolean> {
  if (me.peek()) return true;
  if (!isReachable.peek()) {
    notify(t("access.needs_server"));
    return false;
  }
  doubtServer(); // A newcomer has no socket that would have told of its going.
  const named = await new Promise<boolean>((resolve) => {
    answer.value = resolve;
  });
  answer.value = null;
  return named;
}
