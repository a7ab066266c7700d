import "./groups.css";
import { isolated } from "../../ui/Name";
import { Page } from "../../ui/Page";
import { Folded, Section } from "../../ui/sections";
import { t } from "../../words/wording";
import { OpenChallenges } from "../challenges/OpenChallenges";
import { PastMatches } from "../matches/PastMatches";
import { PastRaces } from "../players/PastRaces";
import { Banner } from "./Banner";
import { Day } from "./Day";
import { Leave } from "./Leave";
import { Newcomers } from "./Newcomers";
import { CurrentSeason, SeasonLinks, Seasons, useSeasons } from "./Seasons";
import { Week } from "./Week";
import { type GroupProps, WithGroup } from "./WithGroup";

/** One table first, and the rest folded. What only the owner needs is on `ManagePage`. */
export default function GroupPage({ id }: { id: string }) {
  return <WithGroup id={id}>{(props) => <Group {...props} />}</WithGroup>;
}

function Group(props: GroupProps) {
  const { group } = props;
  return (
    <Page title={isolated(group.name)}>
      <Banner {...props} />
      <Newcomers {...props} />
      {group.members.length > 0 && <Results {...props} />}
    </Page>
  );
}

function Results(props: GroupProps) {
  const { group, path } = props;
  const { current, ended, isKnown, reload } = useSeasons(path);
  // A season takes the week's place, so neither is shown until the seasons are known.
  if (!isKnown) return null;
  const running = current.find(({ first_day }) => first_day <= group.today);
  const others = current.filter((season) => season !== running);
  return (
    <>
      <div class="columns">
        <div class="stack">
          {running ? (
            <CurrentSeason key={running.id} {...props} season={running} onEnd={reload} />
          ) : (
            <Week {...props} />
          )}
          {group.challenges.length > 0 && <OpenChallenges group={group} />}
        </div>
        <Folded>
          <Day {...props} />
          {running && <Week {...props} />}
          {(others.length > 0 || (group.is_owner && !running)) && (
            <Seasons {...props} seasons={others} />
          )}
          {ended.length > 0 && (
            <Section title={t("seasons.honours")}>
              <SeasonLinks group={group} seasons={ended} />
            </Section>
          )}
          <PastMatches matches={group.matches} />
          {group.past.total > 0 && <PastRaces latest={group.past} path={`${path}/races`} />}
        </Folded>
      </div>
      <div class="group-admin row">{group.is_member && <Leave {...props} />}</div>
    </>
  );
}
