import { followed, iAmHost, isMe, myMember } from "../../../session/state";
import { Button } from "../../../ui/Button";
import { Page } from "../../../ui/Page";
import type { RoomState } from "../../../wire/messages";
import { t } from "../../../words/wording";
import { GuideLink, GuideOffer } from "../../help/GuideOffer";
import { Invite } from "./Invite";
import { Leave } from "./Leave";
import { Scheduled } from "./Match";
import { Members } from "./Members";
import { NextRace } from "./NextRace";
import { Setup } from "./Setup";

export function Lobby({ room }: { room: RoomState }) {
  const host = room.members.find(({ player }) => player === room.host);
  const racing = myMember.value?.role === "racer";
  // A guest first wants to see that they are in. After a race, they come here to invite someone.
  const hasJustCome = !iAmHost.value && !room.race?.seats.some(isMe);
  const showResults = () => {
    followed.value = room.race?.id ?? null;
    scrollTo(0, 0);
  };
  return (
    <Page title={room.code}>
      <header class="room-heading">
        <h1>{t("room.lobby_title", { host: host?.label ?? "" })}</h1>
        <div class="row">
          {room.race && (
            <Button look="quiet compact" icon="board" onPress={showResults}>
              {t("room.last_results")}
            </Button>
          )}
          <GroupLink room={room} />
          <Leave room={room} />
        </div>
      </header>
      <Scheduled room={room} />
      {racing && <GuideOffer />}
      <div class="lobby columns">
        {hasJustCome || <Invite code={room.code} />}
        <Members room={room} inLobby />
        {hasJustCome && <Invite code={room.code} />}
        <Setup room={room} />
      </div>
      {racing && <GuideLink />}
      <NextRace room={room} inLobby />
    </Page>
  );
}

export function GroupLink({ room }: { room: RoomState }) {
  return room.group ? (
    <Button look="compact" icon="people" href={`/g/${room.group}`}>
      {t("room.group")}
    </Button>
  ) : null;
}
