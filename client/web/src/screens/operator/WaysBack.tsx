import { useState } from "preact/hooks";
import { dotted } from "../../game/runWords";
import { Button } from "../../ui/Button";
import { Confirm, ConfirmButton, Dialog } from "../../ui/Dialog";
import { isolated } from "../../ui/Name";
import { notify } from "../../ui/notices";
import { Section } from "../../ui/sections";
import type {
  ApprovedRequest,
  ListedPlayer,
  WaitingRequest,
  WaitingRequests,
} from "../../wire/api";
import { t } from "../../words/wording";
import { act, moment, useFacts } from "./facts";
import { aboutPlayer, firstVisit, PickPlayer } from "./PickPlayer";

/** Those who ask for their old player. It takes no room while nobody does, or lately did. */
export function WaysBack() {
  const { facts } = useFacts<WaitingRequests>("ways-back");
  if (!facts?.total && !facts?.approved.length && !facts?.former_address) return null;
  const more = facts.total - facts.requests.length;
  return (
    <Section title={t("operator.ways_back")}>
      {facts.former_address && <p>{t("operator.moved", { address: facts.former_address })}</p>}
      <p class="soft small">{t(facts.total ? "operator.check_number" : "operator.nobody_asks")}</p>
      {facts.requests.map((request) => (
        <Request key={request.number} {...request} />
      ))}
      {more > 0 && <p class="soft small">{t("operator.more_rooms", { count: more })}</p>}
      <ul class="operator-rows">
        {facts.approved.map((request) => (
          <Approved key={request.number} {...request} />
        ))}
      </ul>
    </Section>
  );
}

function Approved({ number, name: plain }: ApprovedRequest) {
  const name = isolated(plain);
  return (
    <li>
      <div>
        <b>{dotted(number, name)}</b>
        <span class="soft">{t("operator.said_yes")}</span>
      </div>
      <ConfirmButton
        look="compact"
        title={t("operator.take_back_question", { number })}
        text={t("operator.take_back_note", { name })}
        yes={t("operator.take_back")}
        onYes={() => act(`ways-back/${number}`, "DELETE")}
      />
    </li>
  );
}

function Request({ number, name, system, asked_at, players }: WaitingRequest) {
  const [picked, setPicked] = useState<ListedPlayer | "picking" | null>(null);
  const path = `ways-back/${number}`;
  const approve = async (player: ListedPlayer) => {
    await act(path, "PUT", { player: player.id });
    notify(t("operator.approved", { name: isolated(player.name) }));
  };
  return (
    <fieldset class="operator-request">
      <legend>
        <b>{dotted(number, isolated(name))}</b>
      </legend>
      <p class="soft small">{dotted(system, moment(asked_at))}</p>
      {!players.length && <p class="small">{t("operator.no_namesake")}</p>}
      <ul class="operator-rows">
        {players.map((player) => (
          <li key={player.id}>
            <a href={`/p/${player.id}`}>
              <bdi>{player.name}</bdi>
              <span class="soft">{dotted(firstVisit(player), aboutPlayer(player))}</span>
            </a>
            <Button look="primary compact" onPress={() => approve(player)}>
              {t("operator.approve")}
            </Button>
          </li>
        ))}
      </ul>
      <div class="row apart">
        <Button look="quiet compact" onPress={() => setPicked("picking")}>
          {t("operator.pick_player")}
        </Button>
        <Button look="quiet compact" onPress={() => act(path, "DELETE")}>
          {t("operator.decline")}
        </Button>
      </div>
      {picked === "picking" ? (
        <Dialog title={t("operator.pick_player")} onClose={() => setPicked(null)}>
          <PickPlayer onPick={setPicked} />
        </Dialog>
      ) : (
        picked && (
          <Confirm
            title={t("operator.approve_question", { number, name: isolated(picked.name) })}
            text={t("operator.check_number")}
            yes={t("operator.approve")}
            onYes={() => approve(picked)}
            onClose={() => setPicked(null)}
          />
        )
      )}
    </fieldset>
  );
}
