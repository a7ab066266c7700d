import { Button } from "../../../ui/Button";
import { ConfirmButton } from "../../../ui/Dialog";
import { useSecondsSince } from "../../../wire/clock";
import type { RaceState, RoomState } from "../../../wire/messages";
import { t } from "../../../words/wording";
import { callLastMinute, LAST_MINUTE_SECONDS, useMayCallLastMinute } from "./lastMinute";

/**
 * What there is to do for someone who is done while others race. Playing on waits for the race's
 * end, since it turns cards that a rival in the same room has yet to find.
 */
export function Meanwhile({ room, race }: { room: RoomState; race: RaceState }) {
  const mayCall = useMayCallLastMinute();
  const hasLongToGo = -useSecondsSince(race.ends_at) > LAST_MINUTE_SECONDS;
  if (mayCall && hasLongToGo && waitsOnlyForTheAbsent(room, race)) {
    return (
      <>
        <p class="soft small">{t("room.only_away_left")}</p>
        <ConfirmButton
          look="primary large"
          icon="clock"
          title={t("table.last_minute_question")}
          text={t("table.last_minute_note")}
          yes={t("room.last_minute")}
          onYes={callLastMinute}
        />
      </>
    );
  }
  return (
    <>
      <p class="soft small">{t("room.brought_back")}</p>
      <Button look="primary large" icon="cards" href="/practice">
        {t("room.practise_meanwhile")}
      </Button>
    </>
  );
}

function waitsOnlyForTheAbsent({ members }: RoomState, { seats }: RaceState): boolean {
  const here = new Set(members.filter(({ away }) => !away).map(({ player }) => player));
  const racing = seats.filter(({ kind, finish }) => kind === "person" && !finish);
  return racing.length > 0 && racing.every(({ player }) => !here.has(player));
}
