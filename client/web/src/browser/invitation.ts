import { signal } from "@preact/signals";
import { deviceRemembers } from "./storage";

/** What lets this browser into a private server, until it has a player. A TV never has one. */
export const invitation = deviceRemembers<string | null>("invitation", null);

/** The server is private, and has turned this browser away. */
export const isUninvited = signal(false);

/** The invitation in a link's `#…` or by itself, or null if it has not the form of one. */
export function invitationIn(text: string): string | null {
  return text.match(/(?:^|#)([a-z\d]{16})$/i)?.[1]?.toLowerCase() ?? null;
}
