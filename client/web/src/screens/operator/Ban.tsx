import { useState } from "preact/hooks";
import { Switch } from "../../ui/Choice";
import { Confirm } from "../../ui/Dialog";
import { isolated } from "../../ui/Name";
import type { InvitationState, ListedPlayer } from "../../wire/api";
import { t } from "../../words/wording";
import { act, useFacts } from "./facts";

interface Props {
  player: ListedPlayer;
  onBanned(): void;
  onClose(): void;
}

/** Asks before a ban. On a private server the player has the invitation, so that can go too. */
export function Ban({ player, onBanned, onClose }: Props) {
  const { facts: invitation, fault } = useFacts<InvitationState>("invitation");
  const [replaces, setReplaces] = useState(true);
  // The buttons would move under the finger when the switch came.
  if (!invitation && !fault) return null;
  const ban = async () => {
    await act(`players/${player.id}/ban`, "PUT");
    if (invitation?.private && replaces) await act("invitation", "POST");
    onBanned();
  };
  return (
    <Confirm
      title={t("operator.ban_question", { name: isolated(player.name) })}
      text={t("operator.ban_note")}
      yes={t("operator.ban")}
      onYes={ban}
      onClose={onClose}
      extra={
        invitation?.private && (
          <Switch label={t("operator.ban_replaces")} on={replaces} onChange={setReplaces} />
        )
      }
    />
  );
}
