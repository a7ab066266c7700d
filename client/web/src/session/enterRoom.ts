import { draw } from "../browser/preferences";
import { navigate } from "../browser/router";
import { usualRules } from "../game/usualRules";
import { ensurePlayer } from "../ui/NameQuestion";
import { request } from "../wire/connection";
import type { CreateRoom, PlayChallenge, PlayDaily, RaceGhost, RaceRival } from "../wire/messages";
import { isRefusal } from "../wire/refused";
import { forgetRoom, room } from "./state";

type Entering = CreateRoom | PlayChallenge | PlayDaily | RaceGhost | RaceRival;

/**
 * Ask for a name if need be, send a request that opens a room, and go there after `prepare`.
 * False when the player would not give a name. A refusal is thrown, for `Button` to show.
 */
export async function enterRoom(
  message: Entering,
  prepare?: () => Promise<unknown>,
): Promise<boolean> {
  if (!(await ensurePlayer())) return false;
  try {
    const { code } = await request(withUsualDraw(message));
    try {
      await prepare?.();
    } finally {
      navigate(`/r/${code}`);
    }
    return true;
  } catch (fault) {
    if (isRefusal(fault, "bad_token")) return enterRoom(message, prepare);
    throw fault;
  }
}

function withUsualDraw(message: Entering): Entering {
  if (message.type !== "create_room") return message;
  return { rules: usualRules(), ...message };
}

/** Deal at once, against a recorded run near the player's pace or else a bot at it. */
export function raceRival(): Promise<boolean> {
  return enterRoom({ type: "race_rival", draw: draw.peek() });
}

export const leaveRoom = () => leaveFor("/");

/** A room is for practising one particular deal. A new one needs none. */
export const leaveForPractice = () => leaveFor("/practice");

async function leaveFor(path: string): Promise<void> {
  const code = room.peek()?.code;
  await request({ type: "leave" });
  forgetRoom(code);
  navigate(path);
}
