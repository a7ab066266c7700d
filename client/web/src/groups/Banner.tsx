import { Button } from "../frame/Button";
import { postAsPlayer } from "../players/postAsPlayer";
import { navigate } from "../router";
import { dotted } from "../runWords";
import type { GroupRoom } from "../wire/api";
import { api } from "../wire/http";
import { t } from "../wording";
import { GroupLink } from "./GroupLink";
import { type GroupProps, isRemoval } from "./parts";

export function Banner(props: GroupProps) {
  const { name, members, in_room, is_member } = props.group;
  return (
    <header class="banner panel felt">
      <div class="stack">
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
        </div>
        <MainAction {...props} />
      </div>
      {is_member ? <GroupLink group={props.group} /> : <p class="soft">{t("groups.pitch")}</p>}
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
  const race = async () => navigate(`/r/${(await api<GroupRoom>(`${path}/room`, "POST")).code}`);
  const press = () =>
    (group.is_member ? race() : join()).catch((fault) => {
      if (!isRemoval(fault)) throw fault;
      onChange();
    });
  const joining = group.asks_approval ? "groups.ask" : "groups.join";
  return (
    <Button look="primary large" icon={group.is_member ? "flag" : "add"} onPress={press}>
      {t(group.is_member ? "groups.race_now" : joining)}
    </Button>
  );
}
