import "./tv.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { useWakeLock } from "../../browser/useWakeLock";
import { Button } from "../../ui/Button";
import { useTitle } from "../../ui/Page";
import { Rose } from "../../ui/Rose";
import type { RoomState } from "../../wire/messages";
import { reasonText, t } from "../../words/wording";
import { JoinForm } from "../room/lobby/JoinForm";
import { AfterRace } from "./AfterRace";
import { Cheers } from "./Cheers";
import { Feed } from "./feed";
import { TvLobby } from "./TvLobby";
import { TvRace } from "./TvRace";

/** A room on a large screen, for everyone to look at. It needs no name, and takes no seat. */
export default function TvPage({ code }: { code?: string }) {
  useTitle(t("room.screen_name"));
  return (
    <main class="tv-screen felt">
      {code ? <Watched key={code} code={code} /> : <Question title={t("tv.which_room")} />}
    </main>
  );
}

function Watched({ code }: { code: string }) {
  const [feed] = useState(() => new Feed(code));
  useEffect(() => feed.open(), [feed]);
  const [room, refusal, trouble] = [feed.room.value, feed.refusal.value, feed.trouble.value];
  useWakeLock(!refusal);
  if (refusal) {
    const hasClosed = room && refusal === "no_such_room";
    return <Question title={hasClosed ? t("tv.closed") : reasonText(refusal)} />;
  }
  return (
    <>
      {room && <Scene feed={feed} room={room} />}
      <Cheers feed={feed} />
      <FullScreen />
      <div role="status">{trouble && <p class="tv-trouble">{t(`room.trouble_${trouble}`)}</p>}</div>
    </>
  );
}

function Scene({ feed, room }: { feed: Feed; room: RoomState }) {
  const seen = useRef("");
  const { race } = room;
  // New teams are for everyone to find themselves in, also after a race.
  const teams = race?.results && room.next_match?.teams;
  const hasNewTeams = teams && (!room.match || (room.match.ended && room.match.teams !== teams));
  if (!race || hasNewTeams) return <TvLobby feed={feed} room={room} />;
  const shared = { feed, room, race };
  if (race.results) {
    const sawIt = seen.current === race.id;
    return <AfterRace key={race.id} {...shared} sawIt={sawIt} />;
  }
  seen.current = race.id;
  return <TvRace key={race.id} {...shared} />;
}

function Question({ title }: { title: string }) {
  return (
    <div class="tv-moment tv-question">
      <Rose />
      <h1>{title}</h1>
      <JoinForm to="/tv/" action={t("tv.show")} />
    </div>
  );
}

const IDLE_MS = 5000;

/** The only control. It shows for a moment whenever a pointer or a key is used. */
function FullScreen() {
  const [isIdle, setIdle] = useState(false);
  useEffect(() => {
    let timer = 0;
    const wake = () => {
      setIdle(false);
      clearTimeout(timer);
      timer = window.setTimeout(() => setIdle(true), IDLE_MS);
    };
    const inputs = ["pointermove", "pointerdown", "keydown"];
    wake();
    for (const input of inputs) addEventListener(input, wake);
    return () => {
      clearTimeout(timer);
      for (const input of inputs) removeEventListener(input, wake);
    };
  }, []);
  if (!document.fullscreenEnabled) return null;
  const toggle = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  return (
    <Button look={`primary tv-full-screen ${isIdle ? "idle" : ""}`} onPress={toggle}>
      {t("tv.full_screen")}
    </Button>
  );
}
