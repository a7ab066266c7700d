import { followed, myMember } from "../../../session/state";
import { Button } from "../../../ui/Button";
import { Page } from "../../../ui/Page";
import type { RoomState } from "../../../wire/messages";
import { t } from "../../../words/wording";
import { GuideOffer } from "../../help/GuideOffer";
import { Invite } from "./Invite";
import { Leave } from "./Leave";
import { Members } from "./Members";
import { NextRace } from "./NextRace";
import { RoomMenu } from "./RoomMenu";
import { Setup } from "./Setup";

/** How to get in, what is played and who is here. The list comes last, since only it grows. */
export function Lobby({ room }: { room: RoomState }) {
  const host = room.members.find(({ player }) => player === room.host);
  const showResults = () => {
    followed.value = room.race?.id ?? null;
    scrollTo(0, 0);
  };
  return (
    <Page title={room.code}>
      <div class="lobby">
        <header class="room-heading">
          <h1>{t("room.lobby_title", { host: host?.label ?? "" })}</h1>
          <div class="row">
            {room.race && (
              <Button look="quiet compact" onPress={showResults}>
                {t("room.results")}
              </Button>
            )}
            <RoomMenu room={room} />
            <Leave room={room} />
          </div>
        </header>
        <Invite code={room.code} />
        <div class="panel stack">
          <Setup room={room} />
          <Members room={room} />
        </div>
        {myMember.value?.role === "racer" && <GuideOffer />}
      </div>
      <NextRace room={room} inLobby />
    </Page>
  );
}
