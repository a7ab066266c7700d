import { iAmHost, room } from "../../../session/state";
import type { GroupPage } from "../../../wire/api";
import { request } from "../../../wire/connection";
import { useApi } from "../../../wire/http";

export const LAST_MINUTE_SECONDS = 60;

/** The host may call it, and so may the owner of the room's group. */
export function useMayCallLastMinute(): boolean {
  const group = !iAmHost.value && room.value?.group;
  const ownsGroup = useApi<GroupPage>(group ? `/api/groups/${group}` : null).reply?.is_owner;
  return iAmHost.value || Boolean(ownsGroup);
}

export function callLastMinute() {
  return room.value?.race && request({ type: "last_minute", race: room.value.race.id });
}
