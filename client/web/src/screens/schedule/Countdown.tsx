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
  says?: "match_in" | "race_in" | "waiting";
}

export function Countdown({ to, says = "match_in" }: Props) {
  const left = -useSecondsSince(to);
  const text =
    left > 0
      ? t(`schedule.${says}`, { time: timeLeft(left) })
      : t(says === "match_in" ? "schedule.due" : "room.get_ready");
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
  if (match?.waits_until) return <Countdown to={match.waits_until} says="waiting" />;
  if (match?.next_race_at) return <Countdown to={match.next_race_at} says="race_in" />;
  return upcoming ? <Countdown to={upcoming.starts_at} /> : null;
}
