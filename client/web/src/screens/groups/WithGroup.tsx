/** What the parts of a group's pages share. */

import type { ComponentChildren } from "preact";
import { Button } from "../../ui/Button";
import { DeadEnd } from "../../ui/DeadEnd";
import { Missing } from "../../ui/sections";
import type { GroupPage } from "../../wire/api";
import { me } from "../../wire/me";
import { isRefusal } from "../../wire/refused";
import { useLive } from "../../wire/useLive";
import { t } from "../../words/wording";

/** How many rows a list on the group's page starts with. */
export const TOP = 5;

export interface GroupProps {
  group: GroupPage;
  /** Of the group in the API. */
  path: string;
  /** Fetches the group again. */
  onChange(): void;
}

/** The usual words for this reason speak of a room and its host. */
export const isRemoval = (fault: unknown) => isRefusal(fault, "removed");

export function MissingGroup({ fault, reload }: { fault: unknown; reload(): void }) {
  if (isRefusal(fault, "not_in_group")) {
    // A chat app may open its links in a browser of its own, which knows no member.
    return (
      <DeadEnd text={t("groups.members_only")}>
        {!me.value && <Button href="/link">{t("newcomer.played_before")}</Button>}
      </DeadEnd>
    );
  }
  if (!isRemoval(fault)) return <Missing fault={fault} reload={reload} />;
  return <DeadEnd text={t("groups.removed")} />;
}

export function WithGroup(props: { id: string; children(props: GroupProps): ComponentChildren }) {
  const path = `/api/groups/${props.id}`;
  const { reply: group, ...asking } = useLive<GroupPage>(path);
  if (!group) return <MissingGroup {...asking} />;
  return <>{props.children({ group, path, onChange: asking.reload })}</>;
}
