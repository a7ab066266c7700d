import { remembered } from "../storage";

/** What lets this browser into a private server, until it has a player. A TV never has one. */
export const invitation = remembered<string | null>("invitation", null);
