import { Button } from "../../../ui/Button";
import { Page } from "../../../ui/Page";
import { Rose } from "../../../ui/Rose";
import type { RoomLookup } from "../../../wire/api";
import { useApi } from "../../../wire/http";
import { t } from "../../../words/wording";
import { NameForm } from "../../ways-back/NameForm";
import { WrongCode } from "./JoinForm";

/** What a newcomer meets behind a link: whose room it is, and the name question. */
export function Greeting({ code }: { code: string }) {
  const { reply, fault } = useApi<RoomLookup>(`/api/rooms/${code}`);
  if (!reply && !fault) return <Page />;
  if (reply?.room === null) return <WrongCode />;
  const room = reply?.room;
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
      <NameForm action={t("room.join_race")} />
      <Button look="quiet" icon="eye" href={`/tv/${code}`}>
        {t("room.just_watch")}
      </Button>
    </Page>
  );
}
