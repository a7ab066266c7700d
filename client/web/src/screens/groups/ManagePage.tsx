import "./groups.css";
import { Switch } from "../../ui/Choice";
import { DeadEnd } from "../../ui/DeadEnd";
import { ConfirmButton } from "../../ui/Dialog";
import { notify, notifyFault } from "../../ui/notices";
import { Page } from "../../ui/Page";
import { Section } from "../../ui/sections";
import { api } from "../../wire/http";
import { t } from "../../words/wording";
import { Naming } from "../players/Naming";
import { Planner } from "../schedule/Planner";
import { BackToGroup } from "./BackToGroup";
import { GroupLink } from "./GroupLink";
import { Members } from "./Members";
import { Newcomers } from "./Newcomers";
import { Seasons, useSeasons } from "./Seasons";
import { type GroupProps, WithGroup } from "./WithGroup";

/** The owner's controls. */
export default function ManagePage({ id }: { id: string }) {
  return <WithGroup id={id}>{(props) => <Manage {...props} />}</WithGroup>;
}

function Manage(props: GroupProps) {
  const { group } = props;
  const { current } = useSeasons(props.path);
  const back = <BackToGroup id={group.id} name={group.name} />;
  if (!group.is_owner) {
    return <DeadEnd text={t("reasons.not_owner")}>{back}</DeadEnd>;
  }
  return (
    <Page title={t("groups.manage")}>
      <header>
        {back}
        <h1>{t("groups.manage")}</h1>
      </header>
      <Newcomers {...props} />
      <div class="columns">
        <div class="stack">
          <Seasons {...props} seasons={current} />
          <Planner path={props.path} />
          <WhoGetsIn {...props} />
        </div>
        <div class="stack">
          <Members {...props} />
          <Rename {...props} />
        </div>
      </div>
    </Page>
  );
}

function WhoGetsIn({ group, path, onChange }: GroupProps) {
  const setApproval = (asks_approval: boolean) =>
    api(path, "PATCH", { asks_approval }).catch(notifyFault).then(onChange);
  const replace = () =>
    api(`${path}/link`, "POST").then(() => {
      notify(t("groups.link_replaced"));
      onChange();
    });
  return (
    <Section title={t("groups.who_gets_in")}>
      <GroupLink group={group} />
      <Switch label={t("groups.approve")} on={group.asks_approval} onChange={setApproval} />
      <ConfirmButton
        title={t("groups.new_link_question")}
        text={t("groups.new_link_note")}
        yes={t("groups.new_link")}
        onYes={replace}
      />
    </Section>
  );
}

function Rename({ group, path, onChange }: GroupProps) {
  const rename = (name: string) => api(path, "PATCH", { name }).then(onChange);
  return (
    <Section title={t("groups.rename")}>
      <Naming
        label={t("groups.name")}
        action={t("players.save")}
        name={group.name}
        onName={rename}
      />
    </Section>
  );
}
