/** This browser's side of push. */

import type { Language } from "./preferences";
import { deviceRemembers } from "./storage";
import { ownWorker } from "./worker";

/** The one that the server was last told. Null where push has never been turned on. */
export const pushLanguage = deviceRemembers<Language | null>("push", null);

export async function pushSubscription(): Promise<PushSubscription | null | undefined> {
  return pushLanguage.peek() && (await ownWorker())?.pushManager?.getSubscription();
}

/** So that whoever plays here next gets nobody else's news. */
export async function endPush(): Promise<void> {
  await (await pushSubscription())?.unsubscribe();
}
