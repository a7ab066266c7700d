import { useState } from "preact/hooks";
import { Button } from "../frame/Button";
import { Confirm } from "../frame/Dialog";
import { navigate } from "../router";
import { api } from "../wire/http";
import { t } from "../wording";
import type { GroupProps } from "./parts";

export function Leave({ group, path }: GroupProps) {
  const [isAsking, setAsking] = useState(false);
  const leave = async () => {
    await api(`${path}/leave`, "POST");
    navigate("/groups");
  };
  const ownersNote =
    group.members.length > 1 ? "groups.leave_note_owner" : "groups.leave_note_last";
  return (
    <>
      <Button look="quiet compact" icon="leave" onPress={() => setAsking(true)}>
        {t("groups.leave")}
      </Button>
      {isAsking && (
        <Confirm
          title={t("groups.leave_question")}
          text={t(group.is_owner ? ownersNote : "groups.leave_note")}
          yes={t("groups.leave")}
          onYes={leave}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
