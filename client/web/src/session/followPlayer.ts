/** Another device or the operator may rename, ban or delete the player while this page is open. */

import { endPush } from "../browser/push";
import { isolated } from "../ui/Name";
import { notify } from "../ui/notices";
import { onEvent } from "../wire/connection";
import { syncCookie } from "../wire/http";
import { isBanned, me } from "../wire/me";
import { isReachable } from "../wire/reach";
import { t } from "../words/wording";

/** The server counts on this to know that the page is still being looked at. */
const EVERY_MS = 20_000;

export function followPlayer(): void {
  const ask = () => !document.hidden && (me.peek() || isBanned.peek()) && syncCookie();
  setInterval(ask, EVERY_MS);
  document.addEventListener("visibilitychange", ask);
  // The page may have opened with no server, and so with no word from the cookie.
  let wasReachable = isReachable.peek();
  isReachable.subscribe((is) => {
    if (is && !wasReachable) syncCookie();
    wasReachable = is;
  });
  // A room says "removed" of a ban and a deletion too.
  onEvent((event) => event.type === "left" && event.reason === "removed" && ask());

  let before = me.peek();
  me.subscribe((now) => {
    if (now && now.token === before?.token && now.name !== before.name) {
      notify(t("newcomer.renamed", { name: isolated(now.name) }));
    }
    if (now?.token !== before?.token) endPush();
    before = now;
  });
}
