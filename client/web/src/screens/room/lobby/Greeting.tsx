import { useState } from "preact/hooks";
import { Button } from "../../../ui/Button";
import { DeadEnd } from "../../../ui/DeadEnd";
import { Page } from "../../../ui/Page";
import { Rose } from "../../../ui/Rose";
import type { RoomLookup } from "../../../wire/api";
import { useApi } from "../../../wire/http";
import { CUT_OFF, explain } from "../../../wire/refused";
import { reasonText, t } from "../../../words/wording";
import { NameForm } from "../../ways-back/NameForm";
import { WrongCode } from "./JoinForm";

/** What a newcomer meets behind a link: whose room it is, and the name question. */
export function Greeting({ code }: { code: string }) {
  const { reply, fault, reload } = useApi<RoomLookup>(`/api/rooms/${code}`);
  // A lock keeps out only newcomers, and this may be a member on another device.
  const [isComingBack, setComingBack] = useState(false);
  if (!reply && !fault) return <Page />;
  if (fault === CUT_OFF) return <DeadEnd title={t("room.cannot_show")} text={explain(fault)} />;
  if (reply?.room === null) return <WrongCode />;
  const room = reply?.room;
  const watch = (
    <Button look="quiet" icon="eye" href={`/tv/${code}`}>
      {t("room.just_watch")}
    </Button>
  );
  if (room?.refusal && !isComingBack) {
    return (
      <DeadEnd title={t("room.lobby_title", { host: room.host })} text={reasonText(room.refusal)}>
        <Button look="primary large" onPress={reload}>
          {t("room.try_again")}
        </Button>
        {room.refusal === "room_full" && watch}
        <Button look="quiet" onPress={() => setComingBack(true)}>
          {t("newcomer.played_before")}
        </Button>
      </DeadEnd>
    );
  }
  return (
    <Page key="greeting" title={code} narrow>
      <Rose />
      <h1>{room ? t("room.invited", { host: room.host }) : t("room.name_question")}</h1>
      {room && (
        <p class="soft">
          {t(room.running ? "room.invited_running" : "room.invited_waiting", {
            count: room.racers,
          })}
        </p>
      )}
      <NameForm action={t("room.join_race")} isComingBack={isComingBack} />
      {!room?.refusal && watch}
    </Page>
  );
}
