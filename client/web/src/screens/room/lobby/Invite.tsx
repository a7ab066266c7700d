import type { ComponentChildren } from "preact";
import { iAmHost, room } from "../../../session/state";
import { Button } from "../../../ui/Button";
import { copy, share } from "../../../ui/copy";
import { Qr } from "../../../ui/Qr";
import type { ServerAddress } from "../../../wire/api";
import { welcome } from "../../../wire/connection";
import { linkTo, useServerAddress } from "../../../wire/useLinkTo";
import { t, tOr } from "../../../words/wording";

/** The code, the link and the QR code: all that someone across the room needs. */
export function Poster({ code }: { code: string }) {
  return <PosterFor code={code} server={useServerAddress()} />;
}

function PosterFor(props: { code: string; server: ServerAddress; children?: ComponentChildren }) {
  const { code, server, children } = props;
  return (
    <div class="poster">
      <div>
        <p class="caption">{t("room.code")}</p>
        <p class="room-code" translate={false}>
          {code}
        </p>
        <p class="room-link" translate={false}>
          {server.address}
          <span>/r/{code}</span>
          {server.invite && <span>#{server.invite}</span>}
        </p>
        {children}
      </div>
      <Qr link={linkTo(server, `/r/${code}`)} alt={t("room.qr")} />
    </div>
  );
}

export function Invite({ code }: { code: string }) {
  const server = useServerAddress();
  const link = linkTo(server, `/r/${code}`);
  const limit = whoIsKeptOut(server);
  return (
    <section class="invite panel felt stack" aria-label={t("room.invite")}>
      <PosterFor code={code} server={server}>
        <div class="row">
          <Button look="compact" icon="share" onPress={() => shareRoom(link)}>
            {t("room.share")}
          </Button>
          <Button icon="copy" label={t("room.copy_link")} onPress={() => copy(link)} />
        </div>
      </PosterFor>
      {limit && <p class="soft small">{limit}</p>}
    </section>
  );
}

/** The main action of a host who is alone. */
export function InviteFriends({ code }: { code: string }) {
  const link = linkTo(useServerAddress(), `/r/${code}`);
  return (
    <Button look="primary large" icon="invite" onPress={() => shareRoom(link)}>
      {t("room.invite_friends")}
    </Button>
  );
}

const shareRoom = (link: string) => share(t("room.invitation", { link }));

/** How the server was started is the host's matter: a guest can do nothing about it. */
function whoIsKeptOut(server: ServerAddress): string {
  if (room.value?.locked) return t("room.is_locked");
  if (server.private && !server.invite) return t("access.only_invited");
  const reach = welcome.value?.reach ?? "computer";
  return iAmHost.value && reach !== "anyone" ? tOr(`room.reach_${reach}`, "") : "";
}
