import { useEffect, useState } from "preact/hooks";
import { Button } from "../frame/Button";
import { iAmHost, myMember, votes } from "../session/state";
import { request } from "../wire/connection";
import type { RoomState } from "../wire/messages";
import { t } from "../wording";
import { ActionBar } from "./ActionBar";
import { withShownDeal } from "./Deal";
import { whyUnranked } from "./unranked";

const DOUBLE_CLICK_MS = 1000;

/** The host starts a race. After one, everybody votes, and the host may cut the waiting short. */
export function NextRace({ room, inLobby }: { room: RoomState; inLobby?: boolean }) {
  const after = room.race?.id;
  const racers = room.members.filter(({ role }) => role === "racer");
  const { ready } = votes.value;
  const voted = myMember.value?.wants_rematch;
  const mayVote = after && myMember.value?.role === "racer" && !voted;
  const starts = iAmHost.value && (inLobby || !mayVote);
  const unranked = whyUnranked(room);
  const notes = [
    ready > 0 && t("room.votes", votes.value),
    !starts && !mayVote && !ready && t("room.waiting_for_host"),
    starts && !ready && t("room.racers", { count: racers.length }),
    unranked && t(inLobby ? `room.unranked_${unranked}` : `room.next_unranked_${unranked}`),
  ];
  return (
    <ActionBar note={notes.filter(Boolean).join(" · ")} aside={voted && <WithdrawVote />}>
      {starts ? (
        <Start after={after} voted={voted} />
      ) : (
        mayVote && (
          <Button
            look="primary large"
            icon="restart"
            onPress={() => withShownDeal({ type: "rematch", after })}
          >
            {t(inLobby ? "room.i_am_ready" : "room.rematch")}
          </Button>
        )
      )}
    </ActionBar>
  );
}

/** For a button that comes where Rematch was, and must let the second half of a double click pass. */
function useJustCame(afterVote?: boolean) {
  const [justCame, setJustCame] = useState(afterVote);
  useEffect(() => {
    const timer = setTimeout(() => setJustCame(false), DOUBLE_CLICK_MS);
    return () => clearTimeout(timer);
  }, []);
  return justCame;
}

function WithdrawVote() {
  return (
    <Button
      look="quiet compact"
      disabled={useJustCame(true)}
      onPress={() => request({ type: "withdraw_vote" })}
    >
      {t("room.withdraw_vote")}
    </Button>
  );
}

function Start({ after, voted }: { after?: string; voted?: boolean }) {
  const justCame = useJustCame(voted);
  return (
    <Button
      look="primary large"
      icon="play"
      disabled={justCame}
      onPress={() => withShownDeal({ type: "start", after })}
    >
      {t(voted ? "room.start_now" : "room.start")}
    </Button>
  );
}
