/** A room's match: the host's choice of one, and the parts that are fetched when first needed. */

import { startsByItself } from "../../../game/runWords";
import { iAmHost } from "../../../session/state";
import { Choice, including, Switch } from "../../../ui/Choice";
import { whenNeeded } from "../../../ui/whenNeeded";
import type { MatchChoice, RoomState } from "../../../wire/messages";
import { t } from "../../../words/wording";
import { useWanted } from "./useWanted";

const LENGTHS = [1, 3, 5, 10, 20];
const ONE_RACE: MatchChoice = { races: 1, handicaps: false, teams: null, party: false };

export const isUnderWay = ({ match }: RoomState) => Boolean(match && !match.ended);

/** In such a match, the host cannot change the setup or give help. */
export const isScheduled = ({ match }: RoomState) => Boolean(match?.scheduled && !match.ended);

export function MatchSetup({ room }: { room: RoomState }) {
  const [{ races, handicaps }, change] = useWanted(room.next_match ?? ONE_RACE, (match) => ({
    type: "choose_match",
    match: match.races > 1 ? match : null,
  }));
  const isMatch = races > 1;
  const how = <p class="soft small">{t("room.even_out_how")}</p>;
  if (!iAmHost.value || isUnderWay(room)) {
    const running = isUnderWay(room) ? room.match : null;
    return (
      <>
        {(running || isMatch) && <p>{t("room.match_of", { count: running?.of ?? races })}</p>}
        {(running ? running.handicaps : isMatch && handicaps) && how}
      </>
    );
  }
  const lengths = including(LENGTHS, races);
  return (
    <>
      <Choice
        label={t("room.match_length")}
        options={lengths.map((each) => [each, each > 1 ? `${each}` : t("room.one_race")] as const)}
        value={races}
        onChange={(races) => change({ races })}
      />
      {isMatch && (
        <div>
          <Switch
            label={t("room.even_out")}
            on={handicaps}
            onChange={(handicaps) => change({ handicaps })}
          />
          {how}
        </div>
      )}
    </>
  );
}

export const MatchTable = whenNeeded(() => import("../../matches/InRoom"));

const Countdown = whenNeeded(() => import("../../schedule/InRoom"));

export function Scheduled({ room }: { room: RoomState }) {
  return startsByItself(room) ? <Countdown room={room} /> : null;
}
