import { navigate } from "../browser/router";
import { usualRules } from "../game/usualRules";
import type { ChallengePage, NewChallenge } from "../wire/api";
import { postAsPlayer } from "./postAsPlayer";

/** Ask for a name if need be, make a challenge, and go to its page. */
export async function makeChallenge(asked: Partial<NewChallenge> = {}): Promise<void> {
  const made = await postAsPlayer<ChallengePage>("/api/challenges", {
    rules: usualRules(),
    ...asked,
  });
  if (made) navigate(`/c/${made.id}`);
}
