import "./groups.css";
import { isolated } from "../../ui/Name";
import { Page } from "../../ui/Page";
import { Section } from "../../ui/sections";
import { t } from "../../words/wording";
import { OpenChallenges } from "../challenges/OpenChallenges";
import { PastMatches } from "../matches/PastMatches";
import { PastRaces } from "../players/PastRaces";
import { Banner } from "./Banner";
import { Day } from "./Day";
import { Leave } from "./Leave";
import { Newcomers } from "./Newcomers";
import { CurrentSeason, SeasonLinks, useSeasons } from "./Seasons";
import { StartSeason } from "./StartSeason";
import { Week } from "./Week";
import { type GroupProps, WithGroup } from "./WithGroup";

const PAST_SHOWN = 3;

/** The standings. What only the owner needs is on `ManagePage`. */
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
  // A season comes first, and would push the rest down if that did not wait for it.
  if (!isKnown) return null;
  return (
    <>
      <div class="columns">
        <div class="stack">
          {current.map((season) => (
            <CurrentSeason key={season.id} {...props} season={season} onEnd={reload} />
          ))}
          <Day {...props} />
          {group.is_member && <OpenChallenges group={group} />}
          {!current.length && <Week {...props} />}
        </div>
        <div class="stack">
          {current.length > 0 ? <Week {...props} /> : group.is_owner && <StartSeason {...props} />}
          {ended.length > 0 && (
            <Section title={t("seasons.honours")}>
              <SeasonLinks group={group} seasons={ended} />
            </Section>
          )}
          <PastMatches matches={group.matches} first={PAST_SHOWN} />
          <PastRaces
            latest={group.past}
            path={`${path}/races`}
            empty={t("groups.past_empty")}
            first={PAST_SHOWN}
          />
        </div>
      </div>
      <div class="group-admin row">{group.is_member && <Leave {...props} />}</div>
    </>
  );
}
