import { useLayoutEffect, useRef } from "preact/hooks";
import { address, navigate } from "../../browser/router";
import { roomCode } from "../../browser/typed";
import { useWakeLock } from "../../browser/useWakeLock";
import { ask } from "../../session/ask";
import { isServerLongAway } from "../../session/Notices";
import { pausedAt, resume } from "../../session/pause";
import {
  disconnectFromRoom,
  exit,
  exitedUnsaved,
  followed,
  forgetRoom,
  myMember,
  mySeat,
  room,
} from "../../session/state";
import { Button } from "../../ui/Button";
import { DeadEnd } from "../../ui/DeadEnd";
import { onStage } from "../../ui/notices";
import { Page } from "../../ui/Page";
import { request } from "../../wire/connection";
import { me } from "../../wire/me";
import type { RoomState } from "../../wire/messages";
import { Refused } from "../../wire/refused";
import { reasonText, t } from "../../words/wording";
import { lookingAround } from "./lobby/BackToRoom";
import { Greeting } from "./lobby/Greeting";
import { WrongCode } from "./lobby/JoinForm";
import { Lobby } from "./lobby/Lobby";
import { Reactions } from "./lobby/Reactions";
import { celebrating } from "./race/celebration";
import { Paused, Waiting } from "./race/Paused";
import { isPlayingOn, PlayOn } from "./race/PlayOn";
import { Race } from "./race/Race";
import { Watch } from "./race/Watch";
import { Results } from "./results/Results";
import "./lobby/lobby.css";
// Last, so that it wins over the styles of the lobby, the race and the results.
import "./room.css";

export function RoomPage({ code }: { code: string }) {
  const token = me.value?.token;
  const upper = roomCode(code);
  const wasGreeted = useRef(false);
  wasGreeted.current ||= !token;
  if (!token) return <Greeting code={upper} />;
  return <JoinedRoom key={token} code={upper} wasGreeted={wasGreeted.current} />;
}

function JoinedRoom({ code, wasGreeted }: { code: string; wasGreeted: boolean }) {
  useLayoutEffect(() => {
    if (room.peek()?.code !== code) join(code).then(() => wasGreeted && jumpIn());
  }, [code]);
  useLayoutEffect(
    () => () => {
      if (!lookingAround.peek()) disconnectFromRoom();
    },
    [],
  );
  if (exit.value) return <Outside code={code} reason={exit.value} />;
  if (room.value?.code !== code) return <Page />;
  return (
    <>
      <RoomScreen room={room.value} />
      {!onStage.value && <Reactions />}
    </>
  );
}

function RoomScreen({ room }: { room: RoomState }) {
  const { race } = room;
  const isOver = race?.results && followed.value === race.id && !isPlayingOn(race);
  // A phone that is put down after a race may sleep. A watcher waits for the next one.
  useWakeLock((!isOver || myMember.value?.role === "watcher") && pausedAt.value === null);
  if (!race || followed.value !== race.id) return <Lobby room={room} />;
  if (isPlayingOn(race)) return <PlayOn race={race} />;
  if (pausedAt.value !== null) {
    return (
      <Paused
        playedMs={pausedAt.value - race.starts_at}
        note={t("table.paused_note")}
        onPlayOn={resume}
      >
        <Button look="quiet" href="/">
          {t("table.finish_later")}
        </Button>
      </Paused>
    );
  }
  const seat = mySeat.value;
  if (seat && (celebrating.value === race.id || !(seat.finish || race.results))) {
    if (isServerLongAway.value && !seat.finish && !race.results) return <Waiting />;
    return <Race key={race.id} room={room} race={race} seat={seat} />;
  }
  if (race.results && race.challenge && !race.unranked) {
    return <ToChallenge id={race.challenge} code={room.code} />;
  }
  if (race.results) return <Results room={room} race={race} />;
  return <Watch key={race.id} room={room} race={race} />;
}

/** A try is a race of one, so its result means something only in the challenge's standings. */
function ToChallenge({ id, code }: { id: string; code: string }) {
  useLayoutEffect(() => {
    navigate(`/c/${id}`, { replace: true });
    forgetRoom(code);
  }, []);
  return <Page />;
}

function Outside({ code, reason }: { code: string; reason: string }) {
  if (reason === "no_such_room") return <WrongCode />;
  const elsewhere = reason === "seat_taken";
  return (
    <DeadEnd title={t(elsewhere ? "room.elsewhere" : "room.outside")} text={reasonText(reason)}>
      {exitedUnsaved.value && <p class="fault">{t("room.maybe_unsaved")}</p>}
      <Button look="primary large" onPress={() => join(code)}>
        {t(elsewhere ? "room.play_here" : "room.try_again")}
      </Button>
    </DeadEnd>
  );
}

async function join(code: string): Promise<void> {
  const from = address.peek();
  exit.value = null;
  try {
    navigate(`/r/${(await request({ type: "join", code })).code}`, { replace: true });
  } catch (fault) {
    if (!(fault instanceof Refused)) return;
    // An unknown token brings back the name question, which needs no explaining.
    if (!me.peek() || address.peek() !== from) return;
    // The news of a room that this tab was still in would wipe the reason away.
    if (room.peek()) disconnectFromRoom();
    exit.value = fault.reason;
  }
}

/** Whoever has just pressed "Join the race" is not asked once more. */
function jumpIn(): void {
  const race = room.peek()?.race;
  if (race && !race.results && !mySeat.peek() && myMember.peek()?.role === "racer") {
    ask({ type: "take_seat", race: race.id });
  }
}
