import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../frame/Dialog";
import { isMe } from "../session/state";
import { t } from "../wording";
import { Lanes, racers } from "./Lanes";
import { shortlist } from "./ranking";

/** The lanes that fit beside the table. A press shows the whole field. */
export function Rivals() {
  const [open, setOpen] = useState(false);
  const [box, room] = useRoomForLanes();
  const field = racers.value;
  const all = t("room.show_all", { count: field.length });
  return (
    <section
      class={field.length > 1 ? "rivals" : "rivals solo"}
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

/** The style sheet knows the layout, and says in --lanes how many it has room for. */
function useRoomForLanes() {
  const box = useRef<HTMLElement>(null);
  const [room, setRoom] = useState(4);
  useLayoutEffect(() => {
    const measure = () =>
      box.current && setRoom(Number(getComputedStyle(box.current).getPropertyValue("--lanes")));
    measure();
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);
  return [box, room] as const;
}
