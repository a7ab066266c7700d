import { Button } from "../frame/Button";
import { Switch } from "../frame/Choice";
import { copy, share } from "../frame/copy";
import { iAmHost, room } from "../session/state";
import { welcome } from "../wire/connection";
import { t, tOr } from "../wording";
import { useWanted } from "./useWanted";

/** A link that others can open: the server's word for its address, not this browser's. */
export function linkTo(path: string): string {
  return (welcome.value?.address ?? location.origin) + path;
}

/** The code, the link and the QR code: all that someone across the room needs. */
export function Poster({ code }: { code: string }) {
  return (
    <div class="poster">
      <div>
        <p class="caption">{t("room.code")}</p>
        <p class="room-code" translate={false}>
          {code}
        </p>
        <p class="room-link" translate={false}>
          {linkTo("")}
          <span>/r/{code}</span>
        </p>
      </div>
      <img src={`/r/${code}/qr.svg`} alt={t("room.qr")} width={160} height={160} />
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
  const link = linkTo(`/r/${code}`);
  return (
    <section class="invite panel felt stack" aria-label={t("room.invite")}>
      <Poster code={code} />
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
          : tOr(`room.reach_${welcome.value?.reach ?? "computer"}`, "")}
      </p>
      {iAmHost.value && <Lock />}
      <a class="small" href={`/tv/${code}`} target="_blank" rel="noopener">
        {t("room.show_on_tv")}
      </a>
    </section>
  );
}
