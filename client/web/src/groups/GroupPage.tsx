import "./groups.css";
import { useState } from "preact/hooks";
import { Entries } from "../boards/Entries";
import { Button } from "../frame/Button";
import { copy, share } from "../frame/copy";
import { DeadEnd } from "../frame/DeadEnd";
import { Confirm, Dialog } from "../frame/Dialog";
import { isolated } from "../frame/Name";
import { Page } from "../frame/Page";
import { Missing, Section } from "../frame/sections";
import { useShortList } from "../frame/useShortList";
import { PastMatches } from "../matches/PastMatches";
import { Naming } from "../players/Naming";
import { PastRaces } from "../players/PastRaces";
import { postAsPlayer } from "../players/postAsPlayer";
import { navigate } from "../router";
import { dotted } from "../runWords";
import { isMe } from "../session/state";
import type { GroupPage as Group, GroupRoom } from "../wire/api";
import { api } from "../wire/http";
import { Refused } from "../wire/refused";
import { useLive } from "../wire/useLive";
import { t, tOr } from "../wording";
import { Week } from "./Week";

interface Props {
  group: Group;
  path: string;
  onChange(): void;
}

/** The usual words for this reason speak of a room and its host. */
const isRemoval = (fault: unknown) => fault instanceof Refused && fault.reason === "removed";

export default function GroupPage({ id }: { id: string }) {
  const path = `/api/groups/${id}`;
  const { reply: group, ...asking } = useLive<Group>(path);
  if (isRemoval(asking.fault)) {
    return <DeadEnd title={t("room.nothing_here")} text={t("groups.removed")} />;
  }
  if (!group) return <Missing {...asking} />;
  const props = { group, path, onChange: asking.reload };
  return (
    <Page title={isolated(group.name)}>
      <Banner {...props} />
      <div class="columns">
        <Week {...props} />
        <div class="stack">
          <Today group={group} />
          <PastMatches matches={group.matches} />
          <PastRaces latest={group.past} path={`${path}/races`} empty={t("groups.past_empty")} />
        </div>
      </div>
      {group.is_member && <Upkeep {...props} />}
    </Page>
  );
}

function Banner({ group, path, onChange }: Props) {
  const { link, in_room } = group;
  const join = () => postAsPlayer(`${path}/join`).then(onChange);
  const race = async () => navigate(`/r/${(await api<GroupRoom>(`${path}/room`, "POST")).code}`);
  const press = () =>
    (group.is_member ? race() : join()).catch((fault) => {
      if (!isRemoval(fault)) throw fault;
      onChange();
    });
  return (
    <header class="banner panel felt">
      <div class="stack">
        <div>
          <h1>
            <bdi>{group.name}</bdi>
          </h1>
          <p class="soft">
            {dotted(
              t("groups.members", { count: group.members.length }),
              in_room && t("groups.in_room", { count: in_room }),
            )}
          </p>
        </div>
        <Button look="primary large" icon={group.is_member ? "flag" : "add"} onPress={press}>
          {t(group.is_member ? "groups.race_now" : "groups.join")}
        </Button>
      </div>
      {group.is_member ? (
        <section class="group-invite stack" aria-label={t("room.invite")}>
          <code class="exact">{link}</code>
          <div class="row even wide">
            <Button icon="copy" onPress={() => copy(link)}>
              {t("room.copy_link")}
            </Button>
            <Button icon="share" onPress={() => share(t("groups.invitation", { link }))}>
              {t("room.share")}
            </Button>
          </div>
          <p class="soft small">
            {tOr(group.reach === "anyone" ? "groups.invite" : `room.reach_${group.reach}`, "")}
          </p>
        </section>
      ) : (
        <p class="soft">{t("groups.pitch")}</p>
      )}
    </header>
  );
}

function Today({ group: { daily } }: { group: Group }) {
  const { shown, more } = useShortList(daily, isMe);
  return (
    <Section title={t("groups.daily")}>
      {daily.length ? (
        <Entries board="daily" entries={shown} />
      ) : (
        <p class="soft">{t("groups.daily_empty")}</p>
      )}
      {more}
      {!daily.some(isMe) && (
        <Button icon="calendar" href="/daily">
          {t("daily.to_today")}
        </Button>
      )}
    </Section>
  );
}

function Upkeep({ group, path, onChange }: Props) {
  const [open, show] = useState<"rename" | "leave" | null>(null);
  const close = () => show(null);
  const rename = async (name: string) => {
    await api(path, "PATCH", { name });
    onChange();
    close();
  };
  const leave = async () => {
    await api(`${path}/leave`, "POST");
    navigate("/groups");
  };
  const ownersNote =
    group.members.length > 1 ? "groups.leave_note_owner" : "groups.leave_note_last";
  return (
    <div class="group-admin row">
      {group.is_owner && (
        <Button look="quiet compact" icon="settings" onPress={() => show("rename")}>
          {t("groups.rename")}
        </Button>
      )}
      <Button look="quiet compact" icon="leave" onPress={() => show("leave")}>
        {t("groups.leave")}
      </Button>
      {open === "rename" && (
        <Dialog title={t("groups.rename")} onClose={close}>
          <Naming
            label={t("groups.name")}
            action={t("players.save")}
            name={group.name}
            autofocus
            onName={rename}
          />
        </Dialog>
      )}
      {open === "leave" && (
        <Confirm
          title={t("groups.leave_question")}
          text={t(group.is_owner ? ownersNote : "groups.leave_note")}
          yes={t("groups.leave")}
          onYes={leave}
          onClose={close}
        />
      )}
    </div>
  );
}
