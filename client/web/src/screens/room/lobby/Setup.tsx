/** The rules and the deal of the next race: the host sets them, and the others read them. */

import { difficultyInWords, dotted, isOwnDeal } from "../../../game/runWords";
import { iAmHost } from "../../../session/state";
import { Choice, including, Switch } from "../../../ui/Choice";
import { Fold } from "../../../ui/Fold";
import type { RoomState, Rules } from "../../../wire/messages";
import { modeOf } from "../../../wire/modes";
import { span } from "../../../words/format";
import { t } from "../../../words/wording";
import { countsFor, type Played, rankingInWords } from "./countsFor";
import { Deal } from "./Deal";
import { isScheduled, MatchSetup } from "./Match";
import { useWanted } from "./useWanted";

export const DIFFICULTIES = ["easy", "medium", "hard", "any"] as const;
const TIME_LIMITS = [180, 300, 600, 1200, 1800];

/** What a race is played under, and whether it counts. */
export function RulesSummary({ race }: { race: Played }) {
  const hasRules = race.unranked !== "practice" || race.rival;
  return (
    <p class="soft small">
      {hasRules && `${rulesInWords(race.rules, isOwnDeal(race.unranked))} · `}
      {rankingInWords(race)}
      <br />
      {countsFor(race.counting)}
    </p>
  );
}

function rulesInWords({ difficulty, time_limit, undo }: Rules, ownDeal: boolean): string {
  const undoing = t(undo ? "room.undo_on" : "room.undo_off");
  return dotted(!ownDeal && difficultyInWords(difficulty), span(time_limit), undoing);
}

export function Setup({ room }: { room: RoomState }) {
  const [rules, change] = useWanted(room.rules, (all) => ({ type: "configure", rules: all }));
  const limits = including(TIME_LIMITS, rules.time_limit);
  const promise = room.deal === "fresh" && (
    <p class="soft small">{t(rules.difficulty === "any" ? "room.unchecked" : "room.winnable")}</p>
  );
  const counts = !modeOf(room).is_solo && <p class="soft small">{countsFor(room.next_counting)}</p>;
  if (!iAmHost.value || isScheduled(room)) {
    return (
      <section class="setup panel stack">
        <h2>{t("room.setup")}</h2>
        <MatchSetup room={room} />
        <p>{rulesInWords(rules, room.deal === "seed" || room.deal === "deck")}</p>
        {promise}
        {counts}
      </section>
    );
  }
  return (
    <section class="setup panel stack">
      <h2>{t(modeOf(room).is_solo ? "room.next_deal" : "room.setup")}</h2>
      {!modeOf(room).is_solo && <MatchSetup room={room} />}
      <Choice
        label={t("room.difficulty")}
        options={DIFFICULTIES.map((each) => [each, t(`room.difficulty_${each}`)] as const)}
        value={rules.difficulty}
        onChange={(difficulty) => change({ difficulty })}
      />
      {promise}
      {modeOf(room).is_against_the_clock && (
        <Choice
          label={t("room.time_limit")}
          options={limits.map((each) => [each, span(each)] as const)}
          value={rules.time_limit}
          onChange={(time_limit) => change({ time_limit })}
        />
      )}
      {counts}
      <Fold title={t("room.more_choices")} open={room.deal !== "fresh" || !rules.undo}>
        <Switch
          label={t("room.allow_undo")}
          on={rules.undo}
          onChange={(undo) => change({ undo })}
        />
        <Deal key={room.race?.id} room={room} />
      </Fold>
    </section>
  );
}
