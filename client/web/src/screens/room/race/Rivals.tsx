import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isParty } from "../../../game/party";
import { usePainted } from "../../../game/table/hooks";
import { Dialog } from "../../../ui/Dialog";
import type { Lanes as EarlierTries } from "../../../wire/api";
import { useSecondsSince } from "../../../wire/clock";
import { useApi } from "../../../wire/http";
import { isMe } from "../../../wire/me";
import type { RaceState } from "../../../wire/messages";
import { t } from "../../../words/wording";
import { laneAt } from "./earlierTries";
import { inSight, Lanes, racers } from "./Lanes";
import { type LiveRacer, placed, shortlist } from "./ranking";

/** The lanes that fit beside the table. A press shows the whole field. */
export function Rivals({ code, race }: { code: string; race: RaceState }) {
  const [open, setOpen] = useState(false);
  const field = inSight(placed([...usePainted(racers), ...useEarlierTries(code, race)]));
  const [box, room] = useRoomForLanes(field.length);
  const all = t("room.show_all", { count: field.length });
  return (
    <section
      class={field.length > 1 || isParty(race) ? "rivals" : "rivals solo"}
      ref={box}
      aria-label={t("room.standings")}
    >
      <Lanes racers={shortlist(field, field.findIndex(isMe), room)} />
      <button type="button" class="cover" aria-label={all} onClick={() => setOpen(true)} />
      {field.length > room && (
        <p class="rivals-rest" aria-hidden="true">
          {all}
        </p>
      )}
      {open && (
        <Dialog title={t("room.standings")} onClose={() => setOpen(false)}>
          <Lanes racers={field} />
        </Dialog>
      )}
    </section>
  );
}

/** Asked for once, so that no new lane moves the table in the middle of a game. */
function useEarlierTries(code: string, race: RaceState): LiveRacer[] {
  const isFirstTry = (race.challenge || race.day) && !race.unranked;
  const { reply } = useApi<EarlierTries>(isFirstTry ? `/api/rooms/${code}/lanes` : null);
  const second = useSecondsSince(race.starts_at);
  return reply?.lanes.map((lane, index) => laneAt(lane, second, race.seats.length + index)) ?? [];
}

/** The style sheet says in --lanes how many it shows at most. A notice may leave room for fewer. */
function useRoomForLanes(count: number) {
  const box = useRef<HTMLElement>(null);
  const [room, setRoom] = useState(4);
  useLayoutEffect(() => {
    const rivals = box.current;
    if (!rivals) return;
    const measure = () => {
      const most = Number(getComputedStyle(rivals).getPropertyValue("--lanes"));
      setRoom(Math.max(1, Math.min(most, lanesThatFit(rivals, count))));
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(rivals);
    return () => observer.disconnect();
  }, [count]);
  return [box, room] as const;
}

function lanesThatFit(rivals: HTMLElement, count: number): number {
  const lanes = rivals.querySelector(".lanes");
  if (!lanes?.clientHeight) return Infinity;
  const { gridAutoFlow, rowGap } = getComputedStyle(lanes);
  if (gridAutoFlow === "column") return Infinity;
  const gap = Number.parseFloat(rowGap) || 0;
  const each = (lanes.clientHeight + gap) / lanes.childElementCount;
  const height = rivals.getBoundingClientRect().bottom - lanes.getBoundingClientRect().top;
  const fit = Math.floor((height + gap) / each);
  // "Show all" needs the room of a lane.
  return fit < count ? fit - 1 : fit;
}
