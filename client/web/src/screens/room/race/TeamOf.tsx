import { room } from "../../../session/state";
import { whenNeeded } from "../../../ui/whenNeeded";

const Team = whenNeeded(async () => ({ default: (await import("../../../ui/Team")).Team }));

/** A racer's team, in a match that has teams. */
export function TeamOf({ player, short }: { player?: string; short?: boolean }) {
  const { match, members } = room.value ?? {};
  const team = match?.teams && members?.find((member) => member.player === player)?.team;
  return team ? <Team team={team} short={short} /> : null;
}
