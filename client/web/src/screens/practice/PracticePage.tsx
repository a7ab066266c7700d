import "./practice.css";
import "./words";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useWakeLock } from "../../browser/useWakeLock";
import { Table } from "../../game/table/Table";
import { Button } from "../../ui/Button";
import type { PracticeHint } from "../../wire/api";
import { isReachable } from "../../wire/reach";
import { explain, Refused } from "../../wire/refused";
import { t } from "../../words/wording";
import { HintButton, HintNote, useHint } from "../room/race/hints";
import { PauseButton, Paused, Stopped, useLetterKey } from "../room/race/Paused";
import { Stage } from "../room/race/Stage";
import { Stuck } from "../room/race/Stuck";
import { UndoButton } from "../room/race/tableButtons";
import { Clock } from "./Clock";
import { game, showsClock } from "./kept";
import { isUnderWay, Menu, type Sheet, WayOut } from "./Menu";
import { arrive, deal, isDealing, pause, playOn, sitting } from "./practice";
import { post } from "./server";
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
  if (isDealing.value) return <Dealing />;
  if (!kept) return <NoGame />;
  const playedMs = showsClock.value ? kept.played_ms : null;
  return (
    <Paused playedMs={playedMs} note={t("practice.paused_note")} onPlayOn={playOn}>
      <WayOut look="quiet" text={t("table.finish_later")} />
    </Paused>
  );
}

function Playing({ play }: { play: Sitting }) {
  const [shown, show] = useState<Sheet | null>(null);
  const [hint, askHint] = useHint(play, fetchHint, whyNoHint);
  const won = play.won.value;
  const newDeal = () => (isUnderWay(play) ? show("new_deal") : deal());
  useLetterKey("n", newDeal);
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
      tools={<PauseButton disabled={won} onPress={pause} />}
      buttons={
        <>
          <HintButton disabled={won} onPress={askHint} />
          <UndoButton />
        </>
      }
    >
      <Table play={play} hint={hint.value?.move ?? null} onHint={askHint} />
    </Stage>
  );
}

async function fetchHint({ game: { deal, moves } }: Sitting) {
  const { hint } = await post<PracticeHint>("/api/practice/hint", { ticket: deal.ticket, moves });
  return { hint, after: moves.length };
}

function whyNoHint(fault: unknown): string {
  return fault instanceof Refused ? explain(fault) : t("practice.no_hints");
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
