import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { announce } from "../../../browser/announce";
import { rankedInWords } from "../../../game/Ranked";
import { drawInWords, isOwnDeal, raceOfMatch, rulesInWords } from "../../../game/runWords";
import { mySeat, room } from "../../../session/state";
import { Icon } from "../../../ui/Icon";
import { Named } from "../../../ui/Name";
import { notify } from "../../../ui/notices";
import { Rose } from "../../../ui/Rose";
import { sound } from "../../../ui/sound";
import { useSecondsSince } from "../../../wire/clock";
import { isLinkSlow } from "../../../wire/connection";
import { isMe } from "../../../wire/me";
import type { Draw, RaceState } from "../../../wire/messages";
import { clockTime } from "../../../words/format";
import { t } from "../../../words/wording";
import { LAST_MINUTE_SECONDS } from "./lastMinute";
import { TeamOf } from "./TeamOf";

const TICKS = 3;

interface Props {
  race: RaceState;
  limited?: boolean;
  /** This player's finishing time, at which the clock stands still. */
  stoppedMs?: number | null;
}

/** Counts up as a result does, and down through the last minute. */
export function Clock({ race, limited = true, stoppedMs = null }: Props) {
  const running = Math.max(0, useSecondsSince(race.starts_at));
  const elapsed = stoppedMs === null ? running : Math.floor(stoppedMs / 1000);
  const limit = race.ends_at - race.starts_at;
  const left = Math.max(0, Math.ceil(limit / 1000) - elapsed);
  const closing = stoppedMs === null && left <= LAST_MINUTE_SECONDS;
  useEffect(() => {
    if (closing) notify(t("room.last_minute"));
  }, [closing]);
  return (
    <ClockFace ms={(closing ? left : elapsed) * 1000} draw={race.rules.draw} closing={closing}>
      <span>
        {closing ? t("room.left") : limited && t("room.of_limit", { time: clockTime(limit) })}
      </span>
    </ClockFace>
  );
}

interface FaceProps {
  /** Null for someone who has hidden the clock. */
  ms: number | null;
  draw: Draw;
  closing?: boolean;
  children?: ComponentChildren;
}

/** The time, and under it which game is being played. */
export function ClockFace({ ms, draw, closing, children }: FaceProps) {
  return (
    <p class={closing ? "clock closing" : "clock"}>
      <Time ms={ms} />
      {children}
      <small>{drawInWords(draw)}</small>
    </p>
  );
}

export function Time({ ms }: { ms: number | null }) {
  return ms === null ? null : (
    <b class="figure" role="timer" translate={false}>
      {clockTime(ms)}
    </b>
  );
}

/** The countdown has said in words what it means. */
export function SlowLinkSign() {
  const meaning = t("room.slow_link");
  return isLinkSlow.value ? (
    <span class="slow-link" role="img" aria-label={meaning} title={meaning}>
      <Icon name="slow" />
    </span>
  ) : null;
}

/** Covers the table until `opensAt`, which is after the start when others have a head start. */
export function Countdown({ race, opensAt }: { race: RaceState; opensAt: number }) {
  const left = Math.max(0, -useSecondsSince(opensAt));
  const ofMatch = raceOfMatch(room.value?.match);
  const rival = race.rival && race.seats.find((seat) => !isMe(seat));
  const waitsOut = opensAt > race.starts_at;
  useEffect(() => {
    if (left < 1 || left > TICKS) return;
    sound("tick");
    announce(String(left));
  }, [left]);
  return (
    <div class="countdown">
      <b key={left} class="figure">
        {left > 99 ? clockTime(left * 1000) : left || <Rose />}
      </b>
      {ofMatch && <p>{ofMatch}</p>}
      <TeamOf player={mySeat.value?.player} />
      <p>{t(waitsOut ? "room.others_head_start" : "room.get_ready")}</p>
      {rival && (
        <p>
          <Named
            text={t(`room.rival_is_${rival.kind === "bot" ? "bot" : "ghost"}`)}
            label={rival.label}
          />
        </p>
      )}
      <p class="small">
        {rulesInWords(race.rules, isOwnDeal(race.unranked))} · {rankedInWords(race)}
      </p>
      {isLinkSlow.value && mySeat.value && (
        <p class="small">
          <Icon name="slow" /> {t("room.slow_link")}
        </p>
      )}
    </div>
  );
}
