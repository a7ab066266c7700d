import { remembered } from "./storage";

export interface Me {
  player: string;
  name: string;
  token: string;
}

/** Who plays in this browser. Set it to become another player, or to null to be forgotten. */
export const me = remembered<Me | null>("player", null);
