import { useMemo } from "preact/hooks";
import type { GroupSchedule } from "../../wire/api";
import { hearTime } from "../../wire/clock";
import { useLive } from "../../wire/useLive";

/** Of the group that has this path in the API. */
export function useSchedule(path: string) {
  const { reply, reload } = useLive<GroupSchedule>(`${path}/schedule`);
  // A group's page has no socket from which to learn the server's time.
  useMemo(() => reply && hearTime(reply.now), [reply]);
  return { reply, reload };
}
