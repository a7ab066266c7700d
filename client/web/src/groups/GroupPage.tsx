import "./groups.css";
import { Button } from "../frame/Button";
import { isolated } from "../frame/Name";
import { Page } from "../frame/Page";
import { PastMatches } from "../matches/PastMatches";
import { PastRaces } from "../players/PastRaces";
import { Schedule } from "../schedule/Schedule";
import { t } from "../wording";
import { Banner } from "./Banner";
import { Day } from "./Day";
import { Leave } from "./Leave";
import { Newcomers } from "./Newcomers";
import { type GroupProps, WithGroup } from "./parts";
import { Seasons } from "./seasons/Seasons";
import { Week } from "./Week";

/** The standings. What only the owner needs is on `ManagePage`. */
export default function GroupPage({ id }: { id: string }) {
  return <WithGroup id={id}>{(props) => <Group {...props} />}</WithGroup>;
}

function Group(props: GroupProps) {
  const { group, path } = props;
  return (
    <Page title={isolated(group.name)}>
      <Banner {...props} />
      <Newcomers {...props} />
      {group.members.length > 0 && (
        <div class="columns">
          <div class="stack">
            <Schedule {...props} />
            <Seasons {...props} />
            <Week {...props} />
          </div>
          <div class="stack">
            <Day {...props} />
            <PastMatches matches={group.matches} />
            <PastRaces latest={group.past} path={`${path}/races`} empty={t("groups.past_empty")} />
          </div>
        </div>
      )}
      <div class="group-admin row">
        {group.is_owner && (
          <Button look="quiet compact" icon="settings" href={`/g/${group.id}/manage`}>
            {t("groups.manage")}
          </Button>
        )}
        {group.is_member && <Leave {...props} />}
      </div>
    </Page>
  );
}
