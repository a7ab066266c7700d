import { useState } from "preact/hooks";
import { dotted, kindInWords, score } from "../../game/runWords";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { isolated } from "../../ui/Name";
import { notify } from "../../ui/notices";
import type { ListedPlayer, PastRaces } from "../../wire/api";
import { useApi } from "../../wire/http";
import { t } from "../../words/wording";
import { Naming } from "../players/Naming";
import { Ban } from "./Ban";
import { act, moment } from "./facts";
import { Merge } from "./Merge";
import { firstVisit, whatTheyPlay } from "./PickPlayer";

const RACES_SHOWN = 5;

/** All that the operator can do to one player. */
export function PlayerDialog({ player, onClose }: { player: ListedPlayer; onClose(): void }) {
  const [isAsking, setAsking] = useState(false);
  const [isMerging, setMerging] = useState(false);
  const path = `players/${player.id}`;
  const name = isolated(player.name);
  const done = (text: string) => () => {
    onClose();
    notify(text);
  };
  const rename = (name: string) => act(path, "PATCH", { name }).then(done(t("players.saved")));
  const unban = () => act(`${path}/ban`, "DELETE").then(done(t("operator.is_unbanned", { name })));
  if (isMerging) return <Merge keep={player} onClose={onClose} />;
  if (isAsking) {
    const onBanned = done(t("operator.is_banned", { name }));
    return <Ban player={player} onBanned={onBanned} onClose={() => setAsking(false)} />;
  }
  return (
    <Dialog title={name} onClose={onClose}>
      <p class="soft small">{dotted(...whatTheyPlay(player), firstVisit(player))}</p>
      <Naming label={t("operator.new_name")} action={t("players.save")} onName={rename} />
      {player.banned ? (
        <Button onPress={unban}>{t("room.let_back_in")}</Button>
      ) : (
        <>
          <LatestRaces player={player.id} />
          <div class="row even wide">
            <Button href={`/p/${player.id}`}>{t("operator.their_page")}</Button>
            <Button look="danger" onPress={() => setAsking(true)}>
              {t("operator.ban")}
            </Button>
          </div>
        </>
      )}
      <Button look="quiet compact" onPress={() => setMerging(true)}>
        {t("operator.merge")}
      </Button>
    </Dialog>
  );
}

function LatestRaces({ player }: { player: string }) {
  const races = useApi<PastRaces>(`/api/players/${player}/races`).reply?.races ?? [];
  if (!races.length) return null;
  return (
    <div>
      <h3 class="caption">{t("operator.pick_result")}</h3>
      <ul class="operator-rows">
        {races.slice(0, RACES_SHOWN).map(({ id, kind, own, started_at }) => (
          <li key={id}>
            <a href={`/operator/races/${id}`}>
              <b>{dotted(kindInWords(kind), own && score(own))}</b>
              <span class="soft">{moment(started_at)}</span>
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}
