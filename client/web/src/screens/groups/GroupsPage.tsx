import "./groups.css";
import { navigate } from "../../browser/router";
import { dotted } from "../../game/runWords";
import { postAsPlayer } from "../../session/postAsPlayer";
import { Icon } from "../../ui/Icon";
import { Page } from "../../ui/Page";
import { Section } from "../../ui/sections";
import type { GroupPage, MyGroups } from "../../wire/api";
import { useApi } from "../../wire/http";
import { me } from "../../wire/me";
import { explain } from "../../wire/refused";
import { t } from "../../words/wording";
import { Naming } from "../players/Naming";

export default function GroupsPage() {
  const { reply, fault } = useApi<MyGroups>(me.value && "/api/groups");
  const hasNone = !me.value || reply?.groups.length === 0;
  return (
    <Page title={t("home.groups")}>
      <h1>{t("home.groups")}</h1>
      <div class="my-groups columns">
        <Section
          title={t("groups.mine")}
          empty={fault ? explain(fault) : hasNone && t("groups.none")}
        >
          <ul class="link-rows">
            {reply?.groups.map(({ id, name, members, is_owner }) => (
              <li key={id}>
                <a href={`/g/${id}`}>
                  <b>
                    <bdi>{name}</bdi>
                  </b>
                  <Icon name="arrow" />
                  <span class="soft">
                    {dotted(t("groups.members", { count: members }), is_owner && t("groups.owner"))}
                  </span>
                </a>
              </li>
            ))}
          </ul>
        </Section>
        <Section title={t("groups.new")}>
          <p class="soft">{t("groups.pitch")}</p>
          <Naming label={t("groups.name")} action={t("groups.make")} onName={make} />
        </Section>
      </div>
    </Page>
  );
}

async function make(name: string): Promise<void> {
  const group = await postAsPlayer<GroupPage>("/api/groups", { name });
  if (group) navigate(`/g/${group.id}`);
}
