import "./guide.css";
import { useEffect, useState } from "preact/hooks";
import { announce } from "../../browser/announce";
import { draw as lastDraw } from "../../browser/preferences";
import { navigate } from "../../browser/router";
import { keyForGame } from "../../browser/storage";
import { Table } from "../../game/table/Table";
import { closeOffer } from "../../session/newcomer";
import { iAmHost, room } from "../../session/state";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Settings } from "../../ui/Settings";
import { t } from "../../words/wording";
import { GUIDES } from "../help/guides";
import { Stage } from "../room/race/Stage";
import { GuidedPlay } from "./guidedPlay";
import { LessonCard } from "./LessonCard";
import { nextMove } from "./lessons";

const SHEETS = { rules: GUIDES.rules, settings: Settings };

/** It is saved, so that no race, reload or stray tap on Skip loses the player's place. */
function begin(): GuidedPlay {
  // Whoever waits for a race learns the game that it will be.
  const draw = room.peek()?.rules.draw ?? lastDraw.peek();
  return new GuidedPlay(draw, keyForGame(`guide-${draw}`));
}

function leave(): void {
  const code = room.peek()?.code;
  navigate(code ? `/r/${code}` : "/", { replace: true });
}

/** A first game that teaches the rules. It needs no name and no server. */
export default function GuidePage() {
  const [play] = useState(begin);
  const [sheet, show] = useState<keyof typeof SHEETS | null>(null);
  useEffect(closeOffer, []);
  const view = play.view.value;
  const Sheet = sheet && SHEETS[sheet];
  const waiting = room.value !== null;
  return (
    <Stage
      title={t("newcomer.learn")}
      menu={
        <Button
          look="quiet"
          icon="settings"
          label={t("room.settings")}
          onPress={() => show("settings")}
        />
      }
      heading={
        waiting && !iAmHost.value && <span class="guide-waiting soft">{t("guide.waiting")}</span>
      }
      rivals={view.won ? <Ending onRules={() => show("rules")} /> : <LessonCard view={view} />}
      notes={<HeldBack play={play} />}
      buttons={
        view.won ? (
          <Button key="done" look="primary" onPress={leave}>
            {t(waiting ? "room.back_to_the_room" : "guide.done")}
          </Button>
        ) : (
          <Button key="skip" onPress={leave}>
            {t("guide.skip")}
          </Button>
        )
      }
    >
      <Table play={play} hint={view.won ? null : nextMove(view)} />
      {Sheet && (
        <Dialog title={t(`room.${sheet}`)} onClose={() => show(null)}>
          <Sheet />
        </Dialog>
      )}
    </Stage>
  );
}

function HeldBack({ play }: { play: GuidedPlay }) {
  const held = play.held.value;
  const text = held && t(`guide.${held.why}`);
  useEffect(() => {
    if (text) announce(text);
  }, [held]);
  return text && <p class="table-note tip">{text}</p>;
}

function Ending({ onRules }: { onRules(): void }) {
  useEffect(() => {
    announce(t("guide.races"));
    // Not the button: a Space that was meant for the stock would press it.
    document.querySelector<HTMLElement>(".lesson")?.focus();
  }, []);
  return (
    <section class="lesson paper" aria-label={t("newcomer.learn")} tabIndex={-1}>
      <h2>{t("room.solved")}</h2>
      <p>{t("guide.races")}</p>
      <Button look="quiet compact" icon="book" onPress={onRules}>
        {t("guide.all_rules")}
      </Button>
    </section>
  );
}
