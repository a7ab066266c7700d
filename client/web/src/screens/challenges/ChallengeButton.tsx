import { useState } from "preact/hooks";
import { makeChallenge } from "../../session/makeChallenge";
import { Button } from "../../ui/Button";
import { whenNeeded } from "../../ui/whenNeeded";
import { t } from "../../words/wording";

const Choices = whenNeeded(() => import("./ChallengeChoices"));

/** Makes a challenge in one tap, for a group's id or else for whoever gets its link. */
export function ChallengeButton({ group, look }: { group?: string; look?: string }) {
  return (
    <Button look={look} icon="challenge" onPress={() => makeChallenge({ group })}>
      {t(group ? "room.challenge_group" : "room.challenge_friends")}
    </Button>
  );
}

/** The same, and beside it a way to other rules or another length. */
export function ChallengeWithChoices({ group }: { group?: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <div class="split">
      <ChallengeButton group={group} />
      <Button icon="settings" label={t("home.challenge_choices")} onPress={() => setOpen(true)} />
      {isOpen && <Choices group={group} onClose={() => setOpen(false)} />}
    </div>
  );
}
