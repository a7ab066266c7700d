/** What practice keeps on this device. It is in the first load, so that no sign-out is missed. */

import { deviceRemembers, shared } from "../../browser/storage";
import type { Cells } from "../../game/rules/cells";
import type { HeldDeal, PracticeGame, PracticeRecord } from "../../wire/api";
import { me } from "../../wire/me";

export interface Game extends PracticeGame {
  /** The server has missed something, so it cannot vouch for the time. */
  offline?: boolean;
  cells?: Cells;
  /** The one tab that may write to it. */
  tab?: string;
}

export interface Shelf {
  deals: HeldDeal[];
  /** How far along the server's row of deals this device has come. */
  last?: string;
}

/** The unfinished game. */
export const game = shared<Game | null>("practice-game", null);
/** Ended games that the server has not taken yet, oldest first. */
export const outbox = shared<PracticeRecord[]>("practice-outbox", []);
/** Deals to play later, by difficulty and draw. They are nobody's, and outlast a sign-out. */
export const stock = shared<Record<string, Shelf>>("practice-stock", {}, { isDevices: true });

export const showsClock = deviceRemembers("practice-clock", true);

/** Games that were played with no name go to the first player who comes. */
const owner = shared<string | null>("practice-owner", null, { isDevices: true });

let token: string | undefined;
me.subscribe((player) => {
  // A merge gives a token's player another id.
  const isSame = player && (player.player === owner.now() || player.token === token);
  if (owner.now() && !isSame) {
    game.set(null);
    outbox.set([]);
  }
  owner.set(player?.player ?? null);
  token = player?.token;
});
