/** What is played next, in one line. The host taps it to choose, and the others to read more. */

import { useState } from "preact/hooks";
import { type Counted, Ranked } from "../../../game/Ranked";
import { dotted, isOwnDeal, rulesInWords } from "../../../game/runWords";
import { iAmHost } from "../../../session/state";
import { Button } from "../../../ui/Button";
import { Choice } from "../../../ui/Choice";
import { whenNeeded } from "../../../ui/whenNeeded";
import type { RoomState, Rules } from "../../../wire/messages";
import { t } from "../../../words/wording";
import {
  FORMATS,
  formatOf,
  isScheduled,
  isUnderWay,
  matchAhead,
  useNextMatch,
  usePlannedNext,
} from "./Match";

const Choices = whenNeeded(() => import("./Choices"));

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
  const [isOpen, setOpen] = useState(false);
  const mayChange = iAmHost.value && !isScheduled(room);
  const planned = usePlannedNext(room);
  const choosesFormat = mayChange && !isUnderWay(room) && !planned;
  const format = formatOf(matchAhead(room));
  // The room's rules are for a race meanwhile, which only the host can start.
  if (planned && !mayChange) {
    return (
      <section class="setup" aria-label={t("room.setup")}>
        <h2>{t("room.match_of", { count: planned.races })}</h2>
        {planned.rules && <p class="soft">{rulesInWords(planned.rules, false)}</p>}
      </section>
    );
  }
  return (
    <section class="setup" aria-label={t("room.setup")}>
      {choosesFormat ? (
        <FormatChoice room={room} />
      ) : (
        <h2>{t(planned ? "room.while_we_wait" : `room.format_${format}`)}</h2>
      )}
      <div class="rules-line">
        <Button
          look="quiet compact"
          icon={mayChange ? "settings" : undefined}
          onPress={() => setOpen(true)}
        >
          <span class="unseen">{t(mayChange ? "room.change_setup" : "room.setup")}: </span>
          {setupInWords(room)}
        </Button>
        <Ranked game={{ unranked: room.next_unranked, counting: room.next_counting }} />
      </div>
      {isOpen && <Choices room={room} mayChange={mayChange} onClose={() => setOpen(false)} />}
    </section>
  );
}

function FormatChoice({ room }: { room: RoomState }) {
  const [match, choose] = useNextMatch(room);
  const formats = ["race", "match", "party"] as const;
  return (
    <Choice
      label={t("room.format")}
      options={formats.map((each) => [each, t(`room.format_${each}`)] as const)}
      value={formatOf(match)}
      onChange={(format) => choose(FORMATS[format])}
    />
  );
}

function setupInWords(room: RoomState): string {
  const match = matchAhead(room);
  const { deal, rules } = room;
  const isOwn = deal === "seed" || deal === "deck";
  const before = dotted(
    match && t("room.races", { count: match.races }),
    match?.handicaps && t("room.evened_out"),
    deal === "repeat" ? t("room.deal_repeat") : isOwn && t(`room.deal_${deal}`),
  );
  return [before, rulesInWords(rules, isOwn)].filter(Boolean).join("\u00a0· ");
}
