import "./paused.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { announce } from "../../../browser/announce";
import { keyOf } from "../../../game/table/keyboard";
import { Notices } from "../../../session/Notices";
import { canPause, pause, resume } from "../../../session/pause";
import { Button } from "../../../ui/Button";
import { notifyFault } from "../../../ui/notices";
import { useTitle } from "../../../ui/Page";
import { clockTime } from "../../../words/format";
import { t } from "../../../words/wording";
import { useStage } from "./Stage";

/** Stands in the place of the whole table, so that no card is on the page while no time counts. */
export function Stopped({ title, children }: { title: string; children: ComponentChildren }) {
  const screen = useRef<HTMLElement>(null);
  useTitle(title);
  useStage();
  useLayoutEffect(() => {
    screen.current?.querySelector<HTMLElement>(".primary")?.focus();
    announce(title);
  }, [title]);
  return (
    <main ref={screen} class="paused felt">
      <h1>{title}</h1>
      {children}
      <Notices />
    </main>
  );
}

/** For the server, as the notice says. */
export function Waiting() {
  return (
    <Stopped title={t("table.waiting")}>
      <p class="soft">{t("table.waiting_note")}</p>
    </Stopped>
  );
}

export function Paused({ playedMs }: { playedMs: number }) {
  useLetterKey("p", playOn);
  return (
    <Stopped title={t("table.paused")}>
      <b class="figure" role="timer" translate={false}>
        {clockTime(Math.max(0, playedMs))}
      </b>
      <p class="soft">{t("table.paused_note")}</p>
      <Button look="primary large" icon="play" onPress={resume}>
        {t("room.play_on")}
      </Button>
      <Button look="quiet" href="/">
        {t("table.finish_later")}
      </Button>
    </Stopped>
  );
}

export function PauseButton() {
  useLetterKey("p", pause);
  return (
    <Button
      look="quiet"
      icon="pause"
      label={t("table.pause")}
      disabled={!canPause.value}
      onPress={pause}
    />
  );
}

function playOn(): void {
  resume().catch(notifyFault);
}

export function useLetterKey(letter: string, act: () => unknown): void {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const isPlain = !(event.repeat || event.altKey || event.ctrlKey || event.metaKey);
      if (isPlain && keyOf(event) === letter && !document.querySelector("dialog[open]")) act();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [letter, act]);
}
