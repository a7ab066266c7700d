import { useState } from "preact/hooks";
import { DifficultyChoice, DrawChoice } from "../../game/RuleChoices";
import { usualRules } from "../../game/usualRules";
import { makeChallenge } from "../../session/makeChallenge";
import { Button } from "../../ui/Button";
import { Choice } from "../../ui/Choice";
import { Dialog } from "../../ui/Dialog";
import type { Rules } from "../../wire/messages";
import { t } from "../../words/wording";

const HOURS = [1, 24, 72, 168] as const;

interface Props {
  group?: string;
  onClose(): void;
}

export default function ChallengeChoices({ group, onClose }: Props) {
  const [rules, setRules] = useState(usualRules);
  const [hours, setHours] = useState<number>(24);
  const choices = { rules, change: (rule: Partial<Rules>) => setRules({ ...rules, ...rule }) };
  return (
    <Dialog title={t("room.kind_challenge")} onClose={onClose}>
      <div class="stack">
        <DrawChoice {...choices} />
        <DifficultyChoice {...choices} />
        <Choice
          label={t("challenges.open_for")}
          options={HOURS.map((each) => [each, t(`challenges.hours_${each}`)] as const)}
          value={hours}
          onChange={setHours}
        />
        <Button
          look="primary large"
          icon="challenge"
          onPress={() => makeChallenge({ group, hours, rules })}
        >
          {t("challenges.make")}
        </Button>
      </div>
    </Dialog>
  );
}
