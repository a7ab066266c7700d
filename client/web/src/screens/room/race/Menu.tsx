import { useState } from "preact/hooks";
import type { Play } from "../../../game/rules/play";
import { leaveForPractice, leaveRoom } from "../../../session/enterRoom";
import { iAmHost, room } from "../../../session/state";
import { Button } from "../../../ui/Button";
import { Confirm, Dialog } from "../../../ui/Dialog";
import { Fold } from "../../../ui/Fold";
import type { IconName } from "../../../ui/Icon";
import { Settings } from "../../../ui/Settings";
import { useSecondsSince } from "../../../wire/clock";
import { modeOf } from "../../../wire/modes";
import { type Key, t } from "../../../words/wording";
import { GUIDES } from "../../help/guides";
import { Invite } from "../lobby/Invite";
import { costOfLeaving } from "../lobby/Leave";
import { Members } from "../lobby/Members";
import { ReactionButtons } from "../lobby/Reactions";
import { RulesSummary } from "../lobby/Setup";
import { callLastMinute, useMayCallLastMinute } from "./lastMinute";
import { RestartQuestion } from "./tableButtons";

const SHEETS = {
  players: () => room.value && <Members room={room.value} />,
  ...GUIDES,
  settings: Settings,
  invite: () => <Invite code={room.value?.code ?? ""} />,
};

/** Whatever cannot be undone is asked about first, so that no stray tap can do it. */
const QUESTIONS = {
  restart: RestartQuestion,
  new_deal: ask("table.new_deal_question", "table.ends_game", "room.new_deal", leaveForPractice),
  last_minute: ask(
    "table.last_minute_question",
    "table.last_minute_note",
    "room.last_minute",
    callLastMinute,
  ),
  leave_race: ask("room.leave_question", "room.leave_note", "room.leave", leaveRoom),
  leave_match: ask("room.leave_match_question", "room.leave_match_note", "room.leave", leaveRoom),
  close_room: ask("room.close_room_question", "room.close_room_note", "room.leave", leaveRoom),
  leave_game: ask("table.leave_question", "table.ends_game", "room.leave", leaveRoom),
};

type Question = keyof typeof QUESTIONS;
type Sheet = "menu" | keyof typeof SHEETS;

const isQuestion = (shown: string): shown is Question => shown in QUESTIONS;

function ask(title: Key, text: Key, yes: Key, onYes: () => unknown) {
  return ({ onClose }: { onClose(): void }) => (
    <Confirm title={t(title)} text={t(text)} yes={t(yes)} onYes={onYes} onClose={onClose} />
  );
}

interface Props {
  play?: Play | null;
  /** Given while this player is still in the race. */
  onGiveUp?(): void;
}

export function Menu(props: Props) {
  const [shown, show] = useState<Sheet | Question | null>(null);
  const close = () => show(null);
  const dialog = (name: Sheet | Question) => {
    if (isQuestion(name)) {
      const Asked = QUESTIONS[name];
      return <Asked onClose={close} />;
    }
    const Content = name !== "menu" && SHEETS[name];
    return (
      <Dialog key={name} title={t(`room.${name}`)} onClose={close}>
        {Content ? <Content /> : <Items {...props} show={show} />}
      </Dialog>
    );
  };
  return (
    <>
      <Button look="quiet" icon="menu" label={t("room.menu")} onPress={() => show("menu")} />
      {shown && dialog(shown)}
    </>
  );
}

function Items({ play, onGiveUp, show }: Props & { show(name: Sheet | Question | null): void }) {
  const hasStarted = useSecondsSince(room.value?.race?.starts_at ?? 0) >= 0;
  const mayCallLastMinute = useMayCallLastMinute();
  if (!room.value?.race) return null;
  const { race } = room.value;
  const { is_solo, is_against_the_clock } = modeOf(room.value);
  const shared = !is_solo;
  const item = (icon: IconName, text: string, act: () => unknown) => {
    const press = () => {
      show(null);
      return act();
    };
    return (
      <Button icon={icon} onPress={press}>
        {text}
      </Button>
    );
  };
  const link = (icon: IconName, sheet: Sheet | "restart" | "last_minute") =>
    item(icon, t(`room.${sheet}`), () => show(sheet));
  const isUnfinished = play && !play.view.value.won;
  const cost = costOfLeaving(room.value);
  const leave = () => {
    if (onGiveUp && is_against_the_clock) return show("leave_race");
    if (cost) return show(cost);
    return isUnfinished ? show("leave_game") : leaveRoom();
  };
  return (
    <>
      <RulesSummary race={race} />
      <div class="menu-items">
        {isUnfinished && link("restart", "restart")}
        {onGiveUp && hasStarted && item("flag", t("room.give_up"), onGiveUp)}
        {!is_against_the_clock &&
          item(
            "cards",
            t("room.new_deal"),
            isUnfinished ? () => show("new_deal") : leaveForPractice,
          )}
        {shared && link("share", "invite")}
        {link("book", "rules")}
        {link("settings", "settings")}
        {item("leave", t("room.leave"), leave)}
      </div>
      <Fold title={t("room.more_choices")}>
        <div class="menu-items">
          {shared && mayCallLastMinute && !race.results && link("clock", "last_minute")}
          {shared && iAmHost.value && link("person", "players")}
          {link("tips", "tips")}
          {link("keys", "controls")}
        </div>
      </Fold>
      {shared && <ReactionButtons onSent={() => show(null)} />}
    </>
  );
}
