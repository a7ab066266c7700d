import { dotted, drawInWords, nextUnrankedInWords, startsByItself } from "../../game/runWords";
import { called } from "../../ui/Name";
import type { MemberState, RoomState } from "../../wire/messages";
import { t } from "../../words/wording";
import { RoomCountdown } from "../schedule/Countdown";
import { choiceInWords, hostOf } from "./words";

/** Past this many, a line has room only for their number. */
const MOST_NAMED = 3;

/** Below any standings: who has come, who is ready, and what is played next, and when. */
export function NextUp({ room }: { room: RoomState }) {
  const { match, race, next_unranked: unranked } = room;
  const isTimed = match?.waits_until || match?.next_race_at;
  const here = room.members.filter(({ role, away }) => role === "racer" && !away);
  const seated = new Set(race?.seats.map(({ player }) => player));
  const newcomers = named(here.filter(({ player }) => !seated.has(player)));
  const ready = named(here.filter(({ wants_rematch }) => wants_rematch));
  const next = (!match || match.ended) && choiceInWords(room.next_match);
  return (
    <footer class="tv-next">
      <p class="tv-line soft">
        {dotted(
          newcomers && t("tv.newcomers", { who: newcomers }),
          ready && t("tv.ready", { who: ready }),
        )}
      </p>
      <p class="tv-line">
        <RoomCountdown room={room} />
        {startsByItself(room) && " · "}
        {dotted(
          !isTimed && t("tv.host_starts_next", { host: hostOf(room) }),
          next,
          drawInWords(room.rules.draw),
          unranked && unranked !== "party" && nextUnrankedInWords(unranked),
        )}
      </p>
    </footer>
  );
}

function named(members: MemberState[]): string {
  const { length: count } = members;
  return count > MOST_NAMED ? t("room.racers", { count }) : members.map(called).join(", ");
}
