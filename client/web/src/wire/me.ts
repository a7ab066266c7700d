import { remembered } from "../storage";
import type { SignedIn } from "./api";

/** Who plays in this browser. Set it to become another player, or to null to be forgotten. */
export const me = remembered<SignedIn | null>("player", null);

/** This device's id, if it is the operator's. It only shows buttons: the proof is a cookie. */
export const operatorDevice = remembered<string | null>("operator", null);
