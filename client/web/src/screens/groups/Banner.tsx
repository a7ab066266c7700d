import { draw } from "../../browser/preferences";
import { navigate } from "../../browser/router";
import { dotted } from "../../game/runWords";
import { postAsPlayer } from "../../session/postAsPlayer";
import { Button } from "../../ui/Button";
import { DialogButton } from "../../ui/Dialog";
import type { GroupRoom } from "../../wire/api";
import { api } from "../../wire/http";
import { t } from "../../words/wording";
import { ChallengeWithChoices } from "../challenges/ChallengeButton";
import { NextMatch } from "../schedule/NextMatch";
import { GroupLink } from "./GroupLink";
import { type GroupProps, isRemoval } from "./WithGroup";

export function Banner(props: GroupProps) {
  const { group, path } = props;
  const { name, members, in_room, is_member } = group;
  // Until somebody has come, passing the link on is all that there is to do.
  const isAlone = is_member && members.length === 1;
  return (
    <header class="banner group-banner panel felt">
      <div>
        <h1>
          <bdi>{name}</bdi>
        </h1>
        <p class="soft">
          {dotted(
            members.length && t("groups.members", { count: members.length }),
            in_room && t("groups.in_room", { count: in_room }),
          )}
        </p>
        {is_member && (
          <div class="group-links">
            {!isAlone && (
              <DialogButton look="quiet compact" icon="share" title={t("room.invite")}>
                <GroupLink group={group} />
              </DialogButton>
            )}
            {group.is_owner && (
              <Button look="quiet compact" icon="settings" href={`/g/${group.id}/manage`}>
                {t("groups.manage")}
              </Button>
            )}
          </div>
        )}
      </div>
      <div class="stack">
        {isAlone && <GroupLink group={group} />}
        {!is_member && !group.was_turned_down && <p class="soft">{t("groups.pitch")}</p>}
        {group.was_turned_down && <p role="status">{t("groups.turned_down")}</p>}
        <div class="group-ways">
          <MainAction {...props} />
          {is_member && <ChallengeWithChoices group={group.id} />}
        </div>
        {members.length > 0 && <NextMatch path={path} isMember={is_member} />}
      </div>
    </header>
  );
}

function MainAction({ group, path, onChange }: GroupProps) {
  if (group.is_waiting) {
    return (
      <>
        <p role="status">{t("groups.waiting")}</p>
        <Button onPress={() => api(`${path}/leave`, "POST").then(onChange)}>
          {t("room.cancel")}
        </Button>
      </>
    );
  }
  const join = () => postAsPlayer(`${path}/join`).then(onChange);
  const race = async () => {
    const { code } = await api<GroupRoom>(`${path}/room?draw=${draw.peek()}`, "POST");
    navigate(`/r/${code}`);
  };
  const press = () =>
    (group.is_member ? race() : join()).catch((fault) => {
      if (!isRemoval(fault)) throw fault;
      onChange();
    });
  const joining = group.asks_approval ? "groups.ask" : "groups.join";
  return (
    <Button look="primary large" icon={group.is_member ? "race" : "people"} onPress={press}>
      {t(group.is_member ? "groups.race_now" : joining)}
    </Button>
  );
}
