/** The guided game is offered to a newcomer until they take it, turn it down or play a game. */

import { computed } from "@preact/signals";
import { deviceRemembers } from "../browser/storage";
import { me } from "../wire/me";
import { play } from "./state";

const offer = deviceRemembers<"open" | "closed" | null>("guide-offer", null);

/** A player who came back by a cookie or a link is no newcomer, on any device. */
export const isOffered = computed(() => (offer.value ? offer.value === "open" : !me.value));

/** Someone has just chosen their first name, and is still new. */
export function keepOffer(): void {
  offer.value ??= "open";
}

export function closeOffer(): void {
  offer.value = "closed";
}

play.subscribe((dealt) => dealt && closeOffer());
