import { iAmHost, room } from "../../../session/state";
import { Button } from "../../../ui/Button";
import { Switch } from "../../../ui/Choice";
import { copy, share } from "../../../ui/copy";
import { Qr } from "../../../ui/Qr";
import type { ServerAddress } from "../../../wire/api";
import { welcome } from "../../../wire/connection";
import { linkTo, useServerAddress } from "../../../wire/useLinkTo";
import { t, tOr } from "../../../words/wording";
import { useWanted } from "./useWanted";

/** The code, the link and the QR code: all that someone across the room needs. */
export function Poster({ code }: { code: string }) {
  return <PosterFor code={code} server={useServerAddress()} />;
}

function PosterFor({ code, server }: { code: string; server: ServerAddress }) {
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
      </div>
      <Qr link={linkTo(server, `/r/${code}`)} alt={t("room.qr")} />
    </div>
  );
}

function Lock() {
  const [{ locked }, change] = useWanted({ locked: !!room.value?.locked }, (all) => ({
    type: "lock",
    ...all,
  }));
  return <Switch label={t("room.lock")} on={locked} onChange={(on) => change({ locked: on })} />;
}

export function Invite({ code }: { code: string }) {
  const server = useServerAddress();
  const link = linkTo(server, `/r/${code}`);
  return (
    <section class="invite panel felt stack" aria-label={t("room.invite")}>
      <PosterFor code={code} server={server} />
      <div class="row even">
        <Button icon="copy" onPress={() => copy(link)}>
          {t("room.copy_link")}
        </Button>
        <Button icon="share" onPress={() => share(t("room.invitation", { link }))}>
          {t("room.share")}
        </Button>
      </div>
      <p class="soft small">
        {room.value?.locked
          ? t("room.is_locked")
          : server.private && !server.invite
            ? t("access.only_invited")
            : tOr(`room.reach_${welcome.value?.reach ?? "computer"}`, "")}
      </p>
      {iAmHost.value && <Lock />}
      <a class="small" href={`/tv/${code}`} target="_blank" rel="noopener">
        {t("room.show_on_tv")}
      </a>
    </section>
  );
}
