/** The guided game is offered to a newcomer until they take it, turn it down or play a game. */

import { remembered } from "./storage";

const offer = remembered<"open" | "closed" | null>("guide-offer", null);

/** Someone has just chosen their first name, and is still new. */
export function keepOffer(): void {
  offer.value ??= "open";
}

export function closeOffer(): void {
  offer.value = "closed";
}
