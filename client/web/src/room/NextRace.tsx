import type { ComponentChildren } from "preact";
import { Button } from "../frame/Button";
import { request } from "../wire/connection";
import type { RoomState, Unranked } from "../wire/messages";
import { t } from "../wording";
import { iAmHost, myMember } from "./state";

const UNRANKED_DEALS = {
  fresh: null,
  seed: "typed_seed",
  deck: "pasted_deck",
  repeat: "repeated_deal",
} as const;

/** The bar at the foot of the screen, which holds the one thing to do next. */
export function ActionBar({ note, children }: { note?: string; children?: ComponentChildren }) {
  return (
    <div class="action-bar">
      <p class="soft small" role="status">
        {note}
      </p>
      <div class="row">{children}</div>
    </div>
  );
}

/** The host starts a race. After one, everybody votes, and the host may cut the waiting short. */
export function NextRace({ room, inLobby }: { room: RoomState; inLobby?: boolean }) {
  const after = room.race?.id;
  const racers = room.members.filter(({ role }) => role === "racer");
  const voters = racers.filter(({ away, level }) => !away && !level);
  const ready = voters.filter(({ wants_rematch }) => wants_rematch).length;
  const voted = myMember.value?.wants_rematch;
  const mayVote = after && myMember.value?.role === "racer" && !voted;
  const starts = iAmHost.value && (inLobby || !mayVote);
  const unranked = whyUnranked(room);
  const notes = [
    ready > 0 && t("room.votes", { ready, count: voters.length }),
    !starts && !mayVote && !ready && t("room.waiting_for_host"),
    starts && !ready && t("room.racers", { count: racers.length }),
    unranked && (inLobby ? t(`room.unranked_${unranked}`) : t("room.next_unranked")),
  ];
  return (
    <ActionBar note={notes.filter(Boolean).join(" · ")}>
      {starts ? (
        <Button look="primary large" icon="play" onPress={() => request({ type: "start", after })}>
          {t(voted ? "room.start_now" : "room.start")}
        </Button>
      ) : (
        mayVote && (
          <Button
            look="primary large"
            icon="restart"
            onPress={() => request({ type: "rematch", after })}
          >
            {t(inLobby ? "room.i_am_ready" : "room.rematch")}
          </Button>
        )
      )}
    </ActionBar>
  );
}

function whyUnranked({ deal, members }: RoomState): Unranked | null {
  const helped = members.some((each) => each.role === "racer" && (each.hints || each.head_start));
  return UNRANKED_DEALS[deal] ?? (helped ? "helped" : null);
}
