import "./schedule.css";
import { useEffect } from "preact/hooks";
import { announce } from "../announce";
import { useSecondsSince } from "../wire/clock";
import type { RoomState } from "../wire/messages";
import { t } from "../wording";
import { timeLeft } from "./words";

const SPOKEN_AT = [60, 10];

interface Props {
  to: number;
  /** Said with the time that is left, and then once there is none. */
  words: ["schedule.starts_in" | "schedule.match_in" | "schedule.race_in", string];
}

export function Countdown({ to, words: [before, after] }: Props) {
  const left = -useSecondsSince(to);
  const text = left > 0 ? t(before, { time: timeLeft(left) }) : after;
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
  if (match?.next_race_at) {
    return <Countdown to={match.next_race_at} words={["schedule.race_in", t("room.get_ready")]} />;
  }
  if (!upcoming) return null;
  return <Countdown to={upcoming.starts_at} words={["schedule.match_in", t("schedule.due")]} />;
}
