import { DealChoices } from "../../game/RuleChoices";
import { room } from "../../session/state";
import { Button } from "../../ui/Button";
import { Switch } from "../../ui/Choice";
import { Dialog } from "../../ui/Dialog";
import type { IconName } from "../../ui/Icon";
import { Settings } from "../../ui/Settings";
import { t } from "../../words/wording";
import { GUIDES } from "../help/guides";
import { RestartQuestion } from "../room/race/tableButtons";
import { dealInWords } from "./Clock";
import { showsClock } from "./kept";
import { deal, isDealing } from "./practice";
import type { Sitting } from "./sitting";

const SHEETS = { ...GUIDES, settings: Settings };

export type Sheet = "menu" | "new_deal" | "restart" | keyof typeof SHEETS;

interface Props {
  play: Sitting;
  shown: Sheet | null;
  show(sheet: Sheet | null): void;
}

export function Menu({ play, shown, show }: Props) {
  const close = () => show(null);
  return (
    <>
      <Button look="quiet" icon="menu" label={t("room.menu")} onPress={() => show("menu")} />
      {shown === "restart" && <RestartQuestion onClose={close} />}
      {shown && shown !== "restart" && (
        <Dialog key={shown} title={t(`room.${shown}`)} onClose={close}>
          <Content play={play} shown={shown} show={show} />
        </Dialog>
      )}
    </>
  );
}

function Content({ play, shown, show }: Props & { shown: Exclude<Sheet, "restart"> }) {
  if (shown === "new_deal") return <NewDeal play={play} onDealt={() => show(null)} />;
  if (shown !== "menu") {
    const Guide = SHEETS[shown];
    return <Guide />;
  }
  const item = (icon: IconName, sheet: Sheet) => (
    <Button icon={icon} onPress={() => show(sheet)}>
      {t(`room.${sheet}`)}
    </Button>
  );
  return (
    <>
      <p class="soft">{dealInWords(play.from.deal)}</p>
      <div class="menu-items">
        {item("cards", "new_deal")}
        {!play.won.value && item("restart", "restart")}
        {item("book", "rules")}
        {item("tips", "tips")}
        {item("keys", "controls")}
        {item("settings", "settings")}
        <WayOut icon="leave" text={t("room.leave")} />
      </div>
      <Switch
        label={t("practice.show_clock")}
        on={showsClock.value}
        onChange={(on) => {
          showsClock.value = on;
        }}
      />
    </>
  );
}

/** The front page would leave the room that the player is waiting in. */
export function WayOut({ text, ...look }: { text: string; look?: string; icon?: IconName }) {
  return (
    <Button {...look} href={room.value ? `/r/${room.value.code}` : "/"}>
      {room.value ? t("room.back_to_the_room") : text}
    </Button>
  );
}

export function isUnderWay({ view }: Sitting): boolean {
  return view.value.record.length > 0 && !view.value.won;
}

/** It is also the question, since a game that is under way ends. */
function NewDeal({ play, onDealt }: { play: Sitting; onDealt(): void }) {
  return (
    <>
      <DealChoices />
      {isUnderWay(play) && <p>{t("table.ends_game")}</p>}
      <button
        type="button"
        class="button primary"
        data-autofocus
        aria-busy={isDealing.value}
        onClick={() => deal().then(onDealt)}
      >
        {t("room.new_deal")}
      </button>
    </>
  );
}
