import "./schedule.css";
import { Icon } from "../../ui/Icon";
import type { RoomState } from "../../wire/messages";
import { t } from "../../words/wording";
import { RoomCountdown } from "./Countdown";
import { whenInWords } from "./words";

/** In a group's room: when the next scheduled match starts, or the next race of one. */
export default function InRoom({ room }: { room: RoomState }) {
  const upcoming = !(room.match?.waits_until || room.match?.next_race_at) && room.upcoming;
  return (
    <section class="scheduled-note panel">
      <Icon name="clock" />
      <p>
        <RoomCountdown room={room} />
        {upcoming && (
          <span class="soft small">
            {whenInWords(upcoming.starts_at)} · {t("schedule.by_itself")}
          </span>
        )}
      </p>
    </section>
  );
}
