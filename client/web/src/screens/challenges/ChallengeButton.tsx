import { makeChallenge } from "../../session/makeChallenge";
import { Button } from "../../ui/Button";
import { t } from "../../words/wording";

/** Makes a challenge in one tap, for a group's id or else for whoever gets its link. */
export function ChallengeButton({ group, look }: { group?: string; look?: string }) {
  return (
    <Button look={look} icon="challenge" onPress={() => makeChallenge({ group })}>
      {t(group ? "room.challenge_group" : "room.challenge_friends")}
    </Button>
  );
}
