import { signal } from "@preact/signals";
import { deviceRemembers, forgetWhatPlayerLeft } from "../browser/storage";
import type { Asked, SignedIn } from "./api";

/** Who plays in this browser. Set it to become another player, or to null to be forgotten. */
export const me = deviceRemembers<SignedIn | null>("player", null);

/** This device's id, if it is the operator's. It only shows buttons: the proof is a cookie. */
export const operatorDevice = deviceRemembers<string | null>("operator", null);

/** The request for a way back that this browser waits on. */
export const wayBackAsked = deviceRemembers<Asked | null>("way-back", null);

/** This device had a player, until it was signed out or deleted somewhere else. */
export const wasSignedOut = signal(false);
/** The server knows this device's player, and has banned them. */
export const isBanned = signal(false);

let before = me.peek();
me.subscribe((player) => {
  if (before && !player) forgetWhatPlayerLeft();
  before = player;
  isBanned.value = false;
  if (player) wasSignedOut.value = false;
});

export function isMe({ player }: { player: string }): boolean {
  return player === me.value?.player;
}

/** The server no longer knows the token. */
export function signOut(): void {
  if (!me.peek()) return;
  wasSignedOut.value = true;
  me.value = null;
}
