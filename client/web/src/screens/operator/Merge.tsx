import { useState } from "preact/hooks";
import { dotted } from "../../game/runWords";
import { Confirm, Dialog } from "../../ui/Dialog";
import { isolated } from "../../ui/Name";
import { notify } from "../../ui/notices";
import type { ListedPlayer, MergedPlayer } from "../../wire/api";
import { t } from "../../words/wording";
import { act } from "./facts";
import { firstVisit, PickPlayer, whatTheyPlay } from "./PickPlayer";

interface Props {
  keep: ListedPlayer;
  onClose(): void;
}

/** Choose who else this player is, and then make the two one. */
export function Merge({ keep, onClose }: Props) {
  const [other, setOther] = useState<ListedPlayer | null>(null);
  const name = isolated(keep.name);
  if (!other) {
    return (
      <Dialog title={t("operator.merge_who", { name })} onClose={onClose}>
        <PickPlayer except={keep.id} onPick={setOther} />
      </Dialog>
    );
  }
  const merge = async () => {
    const { backup } = await act<MergedPlayer>(`players/${keep.id}/merge`, "POST", {
      player: other.id,
    });
    notify(t(backup ? "operator.merged_saved" : "operator.merged", { name }));
  };
  const described = (player: ListedPlayer) =>
    `${isolated(player.name)} (${dotted(...whatTheyPlay(player), firstVisit(player))})`;
  const note = t("operator.merge_note", { name: described(keep), other: described(other) });
  return (
    <Confirm
      title={t("operator.merge_question")}
      text={keep.banned || other.banned ? `${note} ${t("operator.merge_banned")}` : note}
      yes={t("operator.merge_yes")}
      onYes={merge}
      onClose={onClose}
    />
  );
}
