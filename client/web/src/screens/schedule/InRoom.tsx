import "./schedule.css";
import type { RoomState } from "../../wire/messages";
import { t } from "../../words/wording";
import { RoomCountdown } from "./Countdown";

/** When a planned match starts, or the next race of a match that goes on by itself. */
export default function InRoom({ room, isNext }: { room: RoomState; isNext: boolean }) {
  const isBetweenRaces = room.match?.waits_until || room.match?.next_race_at;
  return (
    <p class="scheduled-note">
      <RoomCountdown room={room} />
      {isNext && !isBetweenRaces && <span class="soft small">{t("schedule.by_itself")}</span>}
    </p>
  );
}
