import type { ComponentChildren } from "preact";
import { raceOfMatch } from "../../../game/runWords";
import { iAmHost, myMember, voters, votes } from "../../../session/state";
import { Button } from "../../../ui/Button";
import { isolated } from "../../../ui/Name";
import { whenNeeded } from "../../../ui/whenNeeded";
import { request } from "../../../wire/connection";
import type { RoomState } from "../../../wire/messages";
import { noteOf } from "../../../words/format";
import { t } from "../../../words/wording";
import { ActionBar } from "./ActionBar";
import { InviteFriends } from "./Invite";
import { isUnderWay, usePlannedNext } from "./Match";
import { ReactionButtons } from "./Reactions";
import { SwitchRole } from "./RoomMenu";

const Countdown = whenNeeded(() => import("../../schedule/InRoom"));

interface Props {
  room: RoomState;
  inLobby?: boolean;
}

/** What happens next in a room with friends, and the one thing to do about it. Always in view. */
export function NextRace({ room, inLobby }: Props) {
  const { match, upcoming, race } = room;
  const isPlannedNext = usePlannedNext(room) !== null;
  const isTimed = isPlannedNext || Boolean(match?.next_race_at || match?.waits_until);
  if (room.finding_deal) return <ActionBar note={t("room.finding_a_deal")} />;

  const voted = myMember.value?.wants_rematch;
  const isWatching = myMember.value?.role === "watcher";
  const mayVote = race && !isWatching && !voted;
  const mayStart = iAmHost.value && !match?.waits_until;
  const starts = mayStart && (inLobby || !mayVote || newMatch(room));
  const isAlone = inLobby && room.members.length === 1;
  const isLeftToHost = !starts && !mayVote && !votes.value.ready && !isTimed;

  let main: ComponentChildren = starts ? (
    <Start room={room} />
  ) : (
    mayVote && <Vote room={room} inLobby={inLobby} />
  );
  let aside = voted && <WithdrawVote />;
  if (isPlannedNext || (starts && isAlone)) {
    main = isAlone && <InviteFriends code={room.code} />;
    aside ||= mayStart && <Start room={room} isLesser isMeanwhile={isPlannedNext} />;
  }
  if (isWatching) aside = <SwitchRole room={room} />;
  else if (inLobby && !main) aside ||= <ReactionButtons />;

  const notes = [
    raceOfMatch(match),
    !inLobby && !isPlannedNext && changeInWords(room),
    votes.value.ready > 0 && t("room.votes", votes.value),
    lastOneAwaited(),
    isLeftToHost && t("room.waiting_for_host"),
  ];
  return (
    <ActionBar
      above={(isTimed || (inLobby && upcoming)) && <Countdown room={room} isNext={isPlannedNext} />}
      note={noteOf(...notes)}
      aside={aside}
    >
      {main}
    </ActionBar>
  );
}

const newMatch = (room: RoomState) => (isUnderWay(room) ? null : room.next_match);

/** What the lobby would show, for those who are looking at results. */
function changeInWords(room: RoomState): string {
  const match = newMatch(room);
  if (match?.party) return t("room.next_party");
  if (match) return t("room.next_match_of", { count: match.races });
  return room.next_unranked && !room.race?.unranked ? t("room.next_unranked") : "";
}

function lastOneAwaited(): string {
  const [slowest, ...alsoSlow] = voters.value.filter(({ wants_rematch }) => !wants_rematch);
  if (!myMember.value?.wants_rematch || !slowest || alsoSlow.length) return "";
  return t("room.waiting_for", { name: isolated(slowest.label) });
}

function Vote({ room, inLobby }: Props) {
  const after = room.race?.id ?? "";
  const again = isUnderWay(room) ? "room.next_race" : "room.rematch";
  return (
    <Button look="primary large" icon="race" onPress={() => request({ type: "rematch", after })}>
      {t(inLobby || newMatch(room) ? "room.i_am_ready" : again)}
    </Button>
  );
}

function WithdrawVote() {
  return (
    <Button look="quiet compact" onPress={() => request({ type: "withdraw_vote" })}>
      {t("room.withdraw_vote")}
    </Button>
  );
}

function Start(props: { room: RoomState; isLesser?: boolean; isMeanwhile?: boolean }) {
  const { room, isLesser, isMeanwhile } = props;
  const after = room.race?.id;
  const match = newMatch(room);
  const words = () => {
    if (isMeanwhile) return t("room.start_meanwhile");
    if (match?.party) return t("room.start_party");
    if (match) return t(room.match ? "room.another_match" : "room.start_match");
    return t(myMember.value?.wants_rematch ? "room.start_now" : "room.start");
  };
  return (
    <Button
      look={isLesser ? "quiet compact" : "primary large"}
      icon="race"
      onPress={() =>
        request(match ? { type: "start_match", after, ...match } : { type: "start", after })
      }
    >
      {words()}
    </Button>
  );
}
