import { signal } from "@preact/signals";
import { invitation, invitationIn } from "./invitation";
import { withoutPunctuation } from "./typed";

const opened = withoutPunctuation(location.href);
if (opened !== location.href) history.replaceState(null, "", opened);

/** The address of what is on screen. Plain links change it without a page load. */
export const address = signal(here());

export function navigate(to: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", to);
  if (location.pathname !== address.peek().pathname) scrollTo(0, 0);
  address.value = here();
}

function here(): URL {
  // Out of the address bar and the history, so that nobody passes it on by accident.
  const invited = invitationIn(location.hash);
  if (invited) {
    invitation.value = invited;
    history.replaceState(null, "", location.pathname + location.search);
  }
  // A room's link with `?watch` is its TV, which must not join the room on its way there.
  const { pathname, searchParams, hash } = new URL(location.href);
  const code = searchParams.has("watch") && match("/r/:code", pathname)?.code;
  if (code) history.replaceState(null, "", `/tv/${code}${hash}`);
  return new URL(location.href);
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
  const isPage = link.origin === location.origin && !link.pathname.startsWith("/api/");
  if (!isPage || link.hasAttribute("download")) return;
  event.preventDefault();
  navigate(link.href);
});
