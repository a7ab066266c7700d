/** What the host does about one player: help, handing over, removing and letting back in. And bots. */

import { useState } from "preact/hooks";
import { race } from "../../../session/state";
import { Button } from "../../../ui/Button";
import { Choice, Switch } from "../../../ui/Choice";
import { Confirm, Dialog } from "../../../ui/Dialog";
import { Fold } from "../../../ui/Fold";
import { RacerName } from "../../../ui/Racer";
import type { PlayerPage } from "../../../wire/api";
import { request } from "../../../wire/connection";
import { useApi } from "../../../wire/http";
import { isMe } from "../../../wire/me";
import type { MemberState } from "../../../wire/messages";
import { span } from "../../../words/format";
import { t } from "../../../words/wording";
import { BOT_LEVELS } from "./bots";
import { useWanted } from "./useWanted";

const HEAD_STARTS = [0, 15, 30, 60, 120, 300];

interface Props {
  member: MemberState;
  mayHelp: boolean;
  onClose(): void;
}

export function MemberOptions({ member, mayHelp, onClose }: Props) {
  const [removing, setRemoving] = useState(false);
  const { player, label: name, role, away, muted } = member;
  const running = race.value?.results === null ? race.value : null;
  const act = (type: "hand_over" | "readmit" | "remove") => () => {
    onClose();
    return request({ type, player });
  };
  if (removing) {
    const staysOn =
      running?.unranked !== "party" && running?.seats.some((seat) => seat.player === player);
    return (
      <Confirm
        title={t("room.remove_question", { name })}
        text={t(staysOn ? "room.remove_note_racing" : "room.remove_note")}
        yes={t("room.remove", { name })}
        onYes={act("remove")}
        onClose={onClose}
      />
    );
  }
  return (
    <Dialog title={name} onClose={onClose}>
      {role === "racer" && mayHelp && <Help member={member} />}
      {muted && <Button onPress={act("readmit")}>{t("room.readmit", { name })}</Button>}
      {!isMe(member) && !muted && (
        <>
          {role === "racer" && !away && (
            <Button onPress={act("hand_over")}>{t("room.hand_over", { name })}</Button>
          )}
          <Button onPress={() => setRemoving(true)}>{t("room.remove", { name })}</Button>
        </>
      )}
    </Dialog>
  );
}

function Help({ member: { player, hints, head_start } }: { member: MemberState }) {
  const [help, give] = useWanted({ hints, head_start }, (all) => ({
    type: "give_help",
    player,
    ...all,
  }));
  return (
    <>
      <p class="soft">{t("room.help_note")}</p>
      <Switch label={t("room.has_hints")} on={help.hints} onChange={(on) => give({ hints: on })} />
      <Choice
        label={t("room.head_start")}
        options={HEAD_STARTS.map((each) => [each, each ? span(each) : t("room.none")] as const)}
        value={help.head_start}
        onChange={(seconds) => give({ head_start: seconds })}
      />
    </>
  );
}

/** The room keeps no names for them, so those are fetched when the host looks. */
export function Removed({ players }: { players: string[] }) {
  const [seen, setSeen] = useState(false);
  return (
    <Fold title={t("room.removed_players")} onOpen={() => setSeen(true)}>
      <ul>{seen && players.map((player) => <RemovedPlayer key={player} player={player} />)}</ul>
    </Fold>
  );
}

function RemovedPlayer({ player }: { player: string }) {
  const { reply } = useApi<PlayerPage>(`/api/players/${player}`);
  return reply ? (
    <li>
      <div>
        <RacerName label={reply.label} kind={reply.bot ? "bot" : "person"} />
      </div>
      <Button
        look="quiet compact"
        label={t("room.readmit", { name: reply.label })}
        onPress={() => request({ type: "readmit", player })}
      >
        {t("room.let_back_in")}
      </Button>
    </li>
  ) : null;
}

export function AddBot({ onClose }: { onClose(): void }) {
  return (
    <Dialog title={t("room.add_bot")} onClose={onClose}>
      {BOT_LEVELS.map((level) => (
        <Button
          key={level}
          icon="bot"
          onPress={() => request({ type: "add_bot", level }).then(onClose)}
        >
          {t(`room.level_${level}`)}
        </Button>
      ))}
    </Dialog>
  );
}
