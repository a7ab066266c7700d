// biome-ignore-all lint/nursery/noJsRestrictedProperties: others read the address through this file
// biome-ignore-all lint/style/noRestrictedGlobals: others change the address through this file

import { computed, signal } from "@preact/signals";
import { withBase, withoutBase } from "./basePath";
import { invitation, invitationIn } from "./invitation";
import { withoutPunctuation } from "./typed";

const opened = location.pathname + location.search + location.hash;
// A server with a path may also be opened at its own port, with none.
const based = withoutBase(location.pathname) ? opened : withBase(opened);
const tidied = withoutPunctuation(based).replace(/[?&]fresh(?=#|$)/, "");
if (tidied !== opened) history.replaceState(null, "", tidied);

/** What is on screen, without the base path. Plain links change it without a page load. */
export const address = signal(here());
export const onRoomPage = computed(() => address.value.pathname.startsWith("/r/"));

export function navigate(to: string, { replace = false } = {}): void {
  const from = location.pathname;
  history[replace ? "replaceState" : "pushState"](null, "", withBase(to));
  if (location.pathname !== from) scrollTo(0, 0);
  address.value = here();
}

/** Past the service worker, which leaves an address that ends in `fresh` to the network. */
export function reloadFromServer(): void {
  const { pathname, search, hash } = location;
  history.replaceState(null, "", `${pathname}${search}${search ? "&" : "?"}fresh${hash}`);
  location.reload();
}

function here(): URL {
  // Out of the address bar and the history, so that nobody passes it on by accident.
  const invited = invitationIn(location.hash);
  if (invited) {
    invitation.value = invited;
    history.replaceState(null, "", location.pathname + location.search);
  }
  // A room's link with `?watch` is its TV, which must not join the room on its way there.
  const { pathname, searchParams, hash } = inAddressBar();
  const code = searchParams.has("watch") && match("/r/:code", pathname)?.code;
  if (code) history.replaceState(null, "", withBase(`/tv/${code}${hash}`));
  return inAddressBar();
}

function inAddressBar(): URL {
  const url = new URL(location.href);
  url.pathname = withoutBase(url.pathname) ?? url.pathname;
  return url;
}

/** The values of a pattern's `:names` in a path, or null when the path is another. */
export function match(pattern: string, path: string): Record<string, string> | null {
  const found = path.match(`^${pattern.replace(/:(\w+)/g, "(?<$1>[^/]+)")}/?$`);
  return found && { ...found.groups };
}

addEventListener("popstate", () => {
  address.value = here();
});

addEventListener("click", (event) => {
  const link = (event.target as Element).closest("a");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || link.target || opensElsewhere || event.defaultPrevented) return;
  const path = link.origin === location.origin && withoutBase(link.pathname);
  if (!path || path.startsWith("/api/") || link.hasAttribute("download")) return;
  event.preventDefault();
  navigate(path + link.search + link.hash);
});
