/** This browser's side of push. The service worker, public/push.js, is there only while it is on. */

import { withBase } from "./basePath";
import type { Language } from "./preferences";
import { remembered } from "./storage";

/** The one that the server was last told. Null where push has never been turned on. */
export const pushLanguage = remembered<Language | null>("push", null);

export async function pushWorker(): Promise<ServiceWorkerRegistration | undefined> {
  const found = await navigator.serviceWorker?.getRegistration(withBase("/"));
  // Another site on this host may have a worker above our path.
  return found?.active?.scriptURL.endsWith(withBase("/push.js")) ? found : undefined;
}

/** The subscription ends with its worker, so whoever plays here next gets nobody else's news. */
export async function endPush(): Promise<void> {
  if (pushLanguage.peek()) await (await pushWorker())?.unregister();
}
