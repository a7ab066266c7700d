import "./practice.css";
import "./words";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { useWakeLock } from "../../browser/useWakeLock";
import { Table } from "../../game/table/Table";
import { Button } from "../../ui/Button";
import { isReachable } from "../../wire/reach";
import { clockTime } from "../../words/format";
import { t } from "../../words/wording";
import { HintNote } from "../room/race/HintNote";
import { Stopped, useLetterKey } from "../room/race/Paused";
import { Stage } from "../room/race/Stage";
import { Stuck } from "../room/race/Stuck";
import { UndoButton } from "../room/race/tableButtons";
import { Clock } from "./Clock";
import { hintsFor } from "./hint";
import { game, showsClock } from "./kept";
import { isUnderWay, Menu, type Sheet, WayOut } from "./Menu";
import { arrive, deal, isDealing, pause, playOn, sitting } from "./practice";
import type { Sitting } from "./sitting";
import { Won } from "./Won";

export default function PracticePage() {
  const [hasArrived, setArrived] = useState(false);
  useLayoutEffect(() => {
    setArrived(true);
    return arrive();
  }, []);
  const [play, kept] = [sitting.value, sitting.value ? null : game.signal.value];
  if (!hasArrived) return null;
  if (play) return <Playing key={play.from.deal.race} play={play} />;
  if (kept && !isDealing.value) return <Paused playedMs={kept.played_ms} />;
  return isDealing.value ? <Dealing /> : <NoGame />;
}

function Playing({ play }: { play: Sitting }) {
  const [shown, show] = useState<Sheet | null>(null);
  const [hint, askHint] = useMemo(() => hintsFor(play), [play]);
  const won = play.won.value;
  const newDeal = () => (isUnderWay(play) ? show("new_deal") : deal());
  useLetterKey("n", newDeal);
  useLetterKey("p", pause);
  useWakeLock(!won);
  return (
    <Stage
      title={t("room.kind_practice")}
      menu={<Menu play={play} shown={shown} show={show} />}
      heading={<Clock play={play} />}
      notes={
        <>
          {hint.value && <HintNote hint={hint.value} view={play.view.peek()} />}
          {won ? <Won play={play} /> : <Stuck play={play} onGiveUp={newDeal} />}
        </>
      }
      tools={
        <Button look="quiet" icon="pause" label={t("table.pause")} disabled={won} onPress={pause} />
      }
      buttons={
        <>
          <Button icon="hint" label={t("room.hint")} disabled={won} repeats onPress={askHint}>
            <span>{t("room.hint")}</span>
          </Button>
          <UndoButton />
        </>
      }
    >
      <Table play={play} hint={hint.value?.move ?? null} onHint={askHint} />
    </Stage>
  );
}

function Paused({ playedMs }: { playedMs: number }) {
  useLetterKey("p", playOn);
  return (
    <Stopped title={t("table.paused")}>
      {showsClock.value && (
        <b class="figure" role="timer" translate={false}>
          {clockTime(playedMs)}
        </b>
      )}
      <p class="soft">{t("practice.paused_note")}</p>
      <Button look="primary large" icon="play" onPress={playOn}>
        {t("room.play_on")}
      </Button>
      <WayOut look="quiet" text={t("table.finish_later")} />
    </Stopped>
  );
}

function Dealing() {
  return (
    <Stopped title={t("room.kind_practice")}>
      <p class="soft">{t("room.finding_a_deal")}</p>
    </Stopped>
  );
}

/** The stock has run out, or the game has ended in another tab. */
function NoGame() {
  const isAway = !isReachable.value;
  const [wasAway, setWasAway] = useState(isAway);
  useEffect(() => {
    if (wasAway && !isAway) playOn();
    setWasAway(isAway);
  }, [isAway]);
  return (
    <Stopped title={t("room.kind_practice")}>
      <p class="soft">{t(isAway ? "practice.no_deals" : "practice.no_game")}</p>
      <Button look="primary large" icon="cards" onPress={playOn}>
        {t("room.new_deal")}
      </Button>
      <WayOut look="quiet" text={t("room.leave")} />
    </Stopped>
  );
}
