import "./home.css";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../frame/Button";
import { Dialog } from "../frame/Dialog";
import { Icon, type IconName } from "../frame/Icon";
import { Page } from "../frame/Page";
import { GuideLink, GuideOffer } from "../help/GuideOffer";
import { GUIDES } from "../help/guides";
import { JoinForm } from "../room/JoinForm";
import { BOT_LEVELS } from "../room/Members";
import { enterRoom } from "../session/enter";
import { forgetRoom, friendsRoom, lastRoom } from "../session/state";
import type { RoomLookup } from "../wire/api";
import { request } from "../wire/connection";
import { useApi } from "../wire/http";
import { t } from "../wording";
import { Fan } from "./Fan";

export function Home() {
  return (
    <Page>
      <GuideOffer />
      <div class="hero">
        <div class="hero-words">
          <h1>
            {t("room.slogan_deal")} <em>{t("room.slogan_race")}</em>
          </h1>
          <p class="soft">{t("room.pitch")}</p>
        </div>
        <Fan />
        <div class="hero-ways">
          <Button
            look="primary large"
            icon="people"
            onPress={() => enterRoom({ type: "create_room" })}
          >
            {t("room.race_friends")}
          </Button>
          <JoinForm />
          {lastRoom.value !== friendsRoom.value && <WayBack code={lastRoom.value} alone />}
          <WayBack code={friendsRoom.value} />
        </div>
      </div>
      <div class="ways">
        <Way name="bots" icon="bot" onPress={raceBots} />
        <Way name="practise" icon="cards" onPress={() => enterRoom({ type: "practise" })} />
        <Way name="daily" icon="calendar" href="/daily" />
        <Way name="boards" icon="board" href="/boards/wins" />
      </div>
      <Guides />
    </Page>
  );
}

function raceBots(): Promise<boolean> {
  return enterRoom({ type: "create_room" }, () =>
    // The server takes them in order, so none need wait for the one before.
    Promise.all([
      ...BOT_LEVELS.map((level) => request({ type: "add_bot", level })),
      request({ type: "start" }),
    ]),
  );
}

interface WayProps {
  name: "bots" | "practise" | "daily" | "boards";
  icon: IconName;
  href?: string;
  onPress?(): unknown;
}

function Way({ name, icon, ...action }: WayProps) {
  return (
    <Button look="way" {...action}>
      <Icon name={icon} />
      <b>{t(`room.way_${name}`)}</b>
      <span class="soft">{t(`room.way_${name}_note`)}</span>
    </Button>
  );
}

/** For whoever closed the tab or pressed Back: a room that is still there, or a game still on. */
function WayBack({ code, alone }: { code: string | null; alone?: boolean }) {
  const { reply } = useApi<RoomLookup>(code && `/api/rooms/${code}`);
  // Each look at a closed room counts as a guess, against everyone at this address.
  useEffect(() => {
    if (code && reply && !reply.room) forgetRoom(code);
  }, [code, reply]);
  if (!code || !reply?.room || (alone && !reply.room.running)) return null;
  return (
    <a class="way-back" href={`/r/${code}`}>
      {t(reply.room.running ? "room.back_to_game" : "room.back_to_room", { code })}
    </a>
  );
}

function Guides() {
  const [open, show] = useState<keyof typeof GUIDES | null>(null);
  const Guide = open && GUIDES[open];
  return (
    <div class="row guides">
      <GuideLink />
      {(["tips", "controls"] as const).map((name) => (
        <Button key={name} look="quiet compact" onPress={() => show(name)}>
          {t(`room.${name}`)}
        </Button>
      ))}
      {Guide && (
        <Dialog title={t(`room.${open}`)} onClose={() => show(null)}>
          <Guide />
        </Dialog>
      )}
    </div>
  );
}
