/** What lies behind the lobby's line of rules. */

import {
  DifficultyChoice,
  DrawChoice,
  TimeLimitChoice,
  UndoSwitch,
} from "../../../game/RuleChoices";
import { rulesInWords } from "../../../game/runWords";
import { Choice, including, Switch } from "../../../ui/Choice";
import { Dialog } from "../../../ui/Dialog";
import { Fold } from "../../../ui/Fold";
import type { RoomState } from "../../../wire/messages";
import { t } from "../../../words/wording";
import { Deal } from "./Deal";
import { isUnderWay, matchAhead, useNextMatch } from "./Match";
import { useWanted } from "./useWanted";

const LENGTHS = [3, 5, 10, 20];
const TEAMS = [2, 3, 4];

interface Props {
  room: RoomState;
  mayChange: boolean;
  onClose(): void;
}

export default function Choices({ room, mayChange, onClose }: Props) {
  const [rules, change] = useWanted(room.rules, (all) => ({ type: "configure", rules: all }));
  const match = matchAhead(room);
  const promise = room.deal === "fresh" && (
    <p class="soft small">{t(rules.difficulty === "any" ? "room.unchecked" : "room.winnable")}</p>
  );
  return (
    <Dialog title={t("room.setup")} onClose={onClose}>
      {match?.party && <p>{t("matches.party_how")}</p>}
      {mayChange ? (
        <>
          {!isUnderWay(room) && <MatchChoices room={room} />}
          <DrawChoice rules={rules} change={change} />
          <DifficultyChoice rules={rules} change={change} />
          {promise}
          <TimeLimitChoice rules={rules} change={change} />
          <Fold title={t("room.more_choices")} open={room.deal !== "fresh" || !rules.undo}>
            <UndoSwitch rules={rules} change={change} />
            <Deal key={room.race?.id} room={room} onChosen={onClose} />
          </Fold>
        </>
      ) : (
        <>
          <p>{rulesInWords(rules, room.deal === "seed" || room.deal === "deck")}</p>
          {promise}
          {match?.handicaps && <p class="soft small">{t("room.even_out_how")}</p>}
        </>
      )}
    </Dialog>
  );
}

function MatchChoices({ room }: { room: RoomState }) {
  const [match, choose] = useNextMatch(room);
  if (!match) return null;
  const numbers = (all: number[]) => all.map((each) => [each, `${each}`] as const);
  return (
    <>
      <Choice
        label={t("room.match_length")}
        options={numbers(including(LENGTHS, match.races))}
        value={match.races}
        onChange={(races) => choose({ ...match, races })}
      />
      {match.teams && (
        <Choice
          label={t("matches.how_many_teams")}
          options={numbers(TEAMS)}
          value={match.teams}
          onChange={(teams) => choose({ ...match, teams })}
        />
      )}
      {!match.party && (
        <div>
          <Switch
            label={t("room.even_out")}
            on={match.handicaps}
            onChange={(handicaps) => choose({ ...match, handicaps })}
          />
          <p class="soft small">{t("room.even_out_how")}</p>
        </div>
      )}
    </>
  );
}
