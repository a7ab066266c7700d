/** The rules and the deal of the next race: the host sets them, and the others read them. */

import { type Counted, Ranked } from "../../../game/Ranked";
import {
  DifficultyChoice,
  DrawChoice,
  TimeLimitChoice,
  UndoSwitch,
} from "../../../game/RuleChoices";
import { isOwnDeal, rulesInWords } from "../../../game/runWords";
import { iAmHost } from "../../../session/state";
import { Fold } from "../../../ui/Fold";
import type { RoomState, Rules } from "../../../wire/messages";
import { modeOf } from "../../../wire/modes";
import { t } from "../../../words/wording";
import { Deal } from "./Deal";
import { isScheduled, MatchSetup } from "./Match";
import { useWanted } from "./useWanted";

/** What a race is played under, and whether it counts. */
export function RulesSummary({ race }: { race: Counted & { rules: Rules } }) {
  const hasRules = race.unranked !== "practice" || race.rival;
  return (
    <div class="rules-summary row soft small">
      {hasRules && <p>{rulesInWords(race.rules, isOwnDeal(race.unranked))}</p>}
      <Ranked game={race} />
    </div>
  );
}

export function Setup({ room }: { room: RoomState }) {
  const [rules, change] = useWanted(room.rules, (all) => ({ type: "configure", rules: all }));
  const promise = room.deal === "fresh" && (
    <p class="soft small">{t(rules.difficulty === "any" ? "room.unchecked" : "room.winnable")}</p>
  );
  const counts = !modeOf(room).is_solo && (
    <Ranked game={{ unranked: room.next_unranked, counting: room.next_counting }} />
  );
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
      <DifficultyChoice rules={rules} change={change} />
      <DrawChoice rules={rules} change={change} />
      {promise}
      {modeOf(room).is_against_the_clock && <TimeLimitChoice rules={rules} change={change} />}
      {counts}
      <Fold title={t("room.more_choices")} open={room.deal !== "fresh" || !rules.undo}>
        <UndoSwitch rules={rules} change={change} />
        <Deal key={room.race?.id} room={room} />
      </Fold>
    </section>
  );
}
