/** A control for each rule, wherever a game is set up. */

import { difficulty as lastDifficulty, draw as lastDraw } from "../browser/preferences";
import { Choice, including, into, Switch } from "../ui/Choice";
import type { Rules } from "../wire/messages";
import { span } from "../words/format";
import { t } from "../words/wording";

export const DIFFICULTIES = ["easy", "medium", "hard", "any"] as const;
const TIME_LIMITS = [180, 300, 600, 1200, 1800];

const draws = () => ([3, 1] as const).map((each) => [each, t(`room.draw_${each}`)] as const);

interface Props {
  rules: Rules;
  change(rule: Partial<Rules>): void;
}

export function DifficultyChoice({ rules, change }: Props) {
  return (
    <Choice
      label={t("room.difficulty")}
      options={DIFFICULTIES.map((each) => [each, t(`room.difficulty_${each}`)] as const)}
      value={rules.difficulty}
      onChange={(difficulty) => change({ difficulty })}
    />
  );
}

export function DrawChoice({ rules, change }: Props) {
  return (
    <Choice
      label={t("room.draw")}
      options={draws()}
      value={rules.draw}
      onChange={(draw) => {
        lastDraw.value = draw;
        change({ draw });
      }}
    />
  );
}

const GRADES = ["easy", "medium", "hard"] as const;

/** The next deal of someone who plays alone. Both choices are remembered. */
export function DealChoices({ isAlwaysEasy = false }) {
  const grades = isAlwaysEasy ? GRADES.slice(0, 1) : GRADES;
  return (
    <>
      <Choice
        label={t("room.difficulty")}
        options={grades.map((each) => [each, t(`room.difficulty_${each}`)] as const)}
        value={isAlwaysEasy ? "easy" : lastDifficulty.value}
        onChange={into(lastDifficulty)}
      />
      <Choice
        label={t("room.draw")}
        options={draws()}
        value={lastDraw.value}
        onChange={into(lastDraw)}
      />
    </>
  );
}

export function TimeLimitChoice({ rules, change }: Props) {
  return (
    <Choice
      label={t("room.time_limit")}
      options={including(TIME_LIMITS, rules.time_limit).map((each) => [each, span(each)] as const)}
      value={rules.time_limit}
      onChange={(time_limit) => change({ time_limit })}
    />
  );
}

export function UndoSwitch({ rules, change }: Props) {
  return (
    <Switch label={t("room.allow_undo")} on={rules.undo} onChange={(undo) => change({ undo })} />
  );
}
