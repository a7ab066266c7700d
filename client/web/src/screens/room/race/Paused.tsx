import "./paused.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { announce } from "../../../browser/announce";
import { keyOf } from "../../../game/table/keyboard";
import { Notices } from "../../../session/Notices";
import { Button } from "../../../ui/Button";
import { notifyFault } from "../../../ui/notices";
import { useTitle } from "../../../ui/Page";
import { t } from "../../../words/wording";
import { Time } from "./Clock";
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

interface Props {
  /** Null for someone who has hidden the clock. */
  playedMs: number | null;
  note: string;
  onPlayOn(): unknown;
  /** The way out. */
  children: ComponentChildren;
}

export function Paused({ playedMs, note, onPlayOn, children }: Props) {
  useLetterKey("p", () => Promise.resolve(onPlayOn()).catch(notifyFault));
  return (
    <Stopped title={t("table.paused")}>
      <Time ms={playedMs} />
      <p class="soft">{note}</p>
      <Button look="primary large" icon="play" onPress={onPlayOn}>
        {t("room.play_on")}
      </Button>
      {children}
    </Stopped>
  );
}

export function PauseButton({ disabled, onPress }: { disabled: boolean; onPress(): void }) {
  useLetterKey("p", onPress);
  return (
    <Button
      look="quiet"
      icon="pause"
      label={t("table.pause")}
      disabled={disabled}
      onPress={onPress}
    />
  );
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
