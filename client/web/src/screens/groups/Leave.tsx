import { navigate } from "../../browser/router";
import { ConfirmButton } from "../../ui/Dialog";
import { api } from "../../wire/http";
import { t } from "../../words/wording";
import type { GroupProps } from "./WithGroup";

export function Leave({ group, path }: GroupProps) {
  const leave = async () => {
    await api(`${path}/leave`, "POST");
    navigate("/groups");
  };
  const ownersNote =
    group.members.length > 1 ? "groups.leave_note_owner" : "groups.leave_note_last";
  return (
    <ConfirmButton
      look="quiet compact"
      icon="leave"
      title={t("groups.leave_question")}
      text={t(group.is_owner ? ownersNote : "groups.leave_note")}
      yes={t("groups.leave")}
      onYes={leave}
    />
  );
}
