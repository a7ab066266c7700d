import { nextUnrankedInWords, raceOfMatch, unrankedInWords } from "../../../game/runWords";
import { iAmHost, myMember, voters, votes } from "../../../session/state";
import { Button } from "../../../ui/Button";
import { isolated } from "../../../ui/Name";
import { request } from "../../../wire/connection";
import type { RoomState } from "../../../wire/messages";
import { t } from "../../../words/wording";
import { ActionBar } from "./ActionBar";
import { withShownDeal } from "./Deal";
import { isScheduled, isUnderWay } from "./Match";

/** The host starts a race. After one, everybody votes, and the host may cut the waiting short. */
export function NextRace({ room, inLobby }: { room: RoomState; inLobby?: boolean }) {
  const after = room.race?.id;
  const racers = room.members.filter(({ role }) => role === "racer");
  const { ready } = votes.value;
  const voted = myMember.value?.wants_rematch;
  const mayVote = after && myMember.value?.role === "racer" && !voted;
  const newMatch = !isUnderWay(room) && room.next_match;
  const starts = iAmHost.value && !room.match?.waits_until && (inLobby || !mayVote || newMatch);
  const unranked = room.next_unranked;
  const [slowest, ...alsoSlow] = voters.value.filter(({ wants_rematch }) => !wants_rematch);
  const notes = [
    raceOfMatch(room.match),
    newMatch && !inLobby && t("room.next_match_of", { count: newMatch.races }),
    ready > 0 && t("room.votes", votes.value),
    voted &&
      slowest &&
      !alsoSlow.length &&
      t("room.waiting_for", { name: isolated(slowest.label) }),
    !starts && !mayVote && !ready && !isScheduled(room) && t("room.waiting_for_host"),
    starts && inLobby && !ready && t("room.racers", { count: racers.length }),
    unranked && (inLobby ? unrankedInWords : nextUnrankedInWords)(unranked),
  ];
  return (
    <ActionBar note={notes.filter(Boolean).join(" · ")} aside={voted && <WithdrawVote />}>
      {starts ? (
        <Start room={room} voted={voted} />
      ) : (
        mayVote && (
          <Button
            look="primary large"
            icon="race"
            onPress={() => withShownDeal({ type: "rematch", after })}
          >
            {t(
              inLobby || newMatch
                ? "room.i_am_ready"
                : isUnderWay(room)
                  ? "room.next_race"
                  : "room.rematch",
            )}
          </Button>
        )
      )}
    </ActionBar>
  );
}

function WithdrawVote() {
  return (
    <Button look="quiet compact" onPress={() => request({ type: "withdraw_vote" })}>
      {t("room.withdraw_vote")}
    </Button>
  );
}

function Start({ room, voted }: { room: RoomState; voted?: boolean }) {
  const after = room.race?.id;
  const match = !isUnderWay(room) && room.next_match;
  const plain = voted ? "room.start_now" : "room.start";
  return (
    <Button
      look="primary large"
      icon="race"
      onPress={() =>
        withShownDeal(match ? { type: "start_match", after, ...match } : { type: "start", after })
      }
    >
      {t(match ? (room.match ? "room.another_match" : "room.start_match") : plain)}
    </Button>
  );
}
