import { useState } from "preact/hooks";
import { Button } from "../frame/Button";
import { Confirm, Dialog } from "../frame/Dialog";
import type { IconName } from "../frame/Icon";
import { Settings } from "../frame/Settings";
import type { Play } from "../game/play";
import { GUIDES } from "../help/guides";
import { Invite } from "../room/Invite";
import { ReactionButtons } from "../room/Reactions";
import { RulesSummary } from "../room/Setup";
import { enterRoom, leaveRoom } from "../session/enter";
import { iAmHost, room } from "../session/state";
import { request } from "../wire/connection";
import { modeOf } from "../wire/modes";
import { t } from "../wording";

const SHEETS = {
  ...GUIDES,
  settings: Settings,
  invite: () => <Invite code={room.value?.code ?? ""} />,
};

type Sheet = "menu" | "leave" | keyof typeof SHEETS;

interface Props {
  play?: Play | null;
  /** Given while this player is still in the race. */
  onGiveUp?(): void;
}

export function Menu(props: Props) {
  const [sheet, show] = useState<Sheet | null>(null);
  const close = () => show(null);
  const Content = sheet && sheet !== "menu" && sheet !== "leave" && SHEETS[sheet];
  return (
    <>
      <Button look="quiet" icon="menu" label={t("room.menu")} onPress={() => show("menu")} />
      {sheet === "leave" ? (
        <Confirm
          title={t("room.leave_question")}
          text={t("room.leave_note")}
          yes={t("room.leave")}
          onYes={leaveRoom}
          onClose={close}
        />
      ) : (
        sheet && (
          <Dialog key={sheet} title={t(`room.${sheet}`)} onClose={close}>
            {Content ? <Content /> : <Items {...props} show={show} />}
          </Dialog>
        )
      )}
    </>
  );
}

function Items({ play, onGiveUp, show }: Props & { show(sheet: Sheet | null): void }) {
  if (!room.value?.race) return null;
  const { race, rules } = room.value;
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
  const link = (icon: IconName, sheet: Sheet) => item(icon, t(`room.${sheet}`), () => show(sheet));
  return (
    <>
      <RulesSummary race={race} />
      <div class="menu-items">
        {play && !play.view.value.won && item("restart", t("room.restart"), () => play.move("r"))}
        {onGiveUp && item("flag", t("room.give_up"), onGiveUp)}
        {!is_against_the_clock &&
          item("cards", t("room.new_deal"), () => enterRoom({ type: "practise", rules }))}
        {shared &&
          iAmHost.value &&
          !race.results &&
          item("clock", t("room.last_minute"), () =>
            request({ type: "last_minute", race: race.id }),
          )}
        {shared && link("share", "invite")}
        {link("book", "rules")}
        {link("hint", "tips")}
        {link("keys", "controls")}
        {link("settings", "settings")}
        {onGiveUp && is_against_the_clock
          ? link("leave", "leave")
          : item("leave", t("room.leave"), leaveRoom)}
      </div>
      {shared && <ReactionButtons onSent={() => show(null)} />}
    </>
  );
}
