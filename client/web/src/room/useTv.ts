import "./tv.css";
import { useLayoutEffect } from "preact/hooks";
import { LONGEST_SHORT_LIST } from "../frame/useShortList";
import { myMember } from "../session/state";
import type { RoomState } from "../wire/messages";

/** Sizes a watcher's wide screen to be read from the sofa. True for a watcher. */
export function useTv({ members, race }: RoomState): boolean {
  const watching = myMember.value?.role === "watcher";
  const rows = Math.min(LONGEST_SHORT_LIST, Math.max(members.length, race?.seats.length ?? 0));
  useLayoutEffect(() => {
    const root = document.documentElement;
    root.classList.toggle("tv", watching);
    root.style.setProperty("--rows", String(rows));
    return () => root.classList.remove("tv");
  }, [watching, rows]);
  return watching;
}
