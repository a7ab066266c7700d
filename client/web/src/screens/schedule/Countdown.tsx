import "./schedule.css";
import { useEffect } from "preact/hooks";
import { announce } from "../../browser/announce";
import { useSecondsSince } from "../../wire/clock";
import type { RoomState } from "../../wire/messages";
import { t } from "../../words/wording";
import { timeLeft } from "./words";

const SPOKEN_AT = [60, 10];

interface Props {
  to: number;
  /** Whether the next race of a match starts then, and not a match. */
  isRace?: boolean;
}

export function Countdown({ to, isRace }: Props) {
  const left = -useSecondsSince(to);
  const text =
    left > 0
      ? t(isRace ? "schedule.race_in" : "schedule.match_in", { time: timeLeft(left) })
      : t(isRace ? "room.get_ready" : "schedule.due");
  useEffect(() => {
    if (SPOKEN_AT.includes(left)) announce(text);
  }, [left]);
  return (
    <span class="time-left" role="timer" translate={false}>
      {text}
    </span>
  );
}

/** To whatever next starts by itself in a room, if anything does. */
export function RoomCountdown({ room: { match, upcoming } }: { room: RoomState }) {
  if (match?.next_race_at) return <Countdown to={match.next_race_at} isRace />;
  return upcoming ? <Countdown to={upcoming.starts_at} /> : null;
}
