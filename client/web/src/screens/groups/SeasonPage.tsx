import "./groups.css";
import "./seasons.css";
import { dotted } from "../../game/runWords";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { isolated } from "../../ui/Name";
import { Page } from "../../ui/Page";
import { Download, Section } from "../../ui/sections";
import { useShortList } from "../../ui/useShortList";
import type { SeasonPage as Season } from "../../wire/api";
import { isMe } from "../../wire/me";
import { useLive } from "../../wire/useLive";
import { daysInWords } from "../../words/days";
import { t } from "../../words/wording";
import { decimalMark } from "../boards/decimalMark";
import { BackToGroup } from "./BackToGroup";
import { ChangeSeason } from "./ChangeSeason";
import { PointsChart } from "./PointsChart";
import { Glance } from "./SeasonGlance";
import { Standings } from "./SeasonStandings";
import { championsInWords, stateInWords } from "./seasonWords";
import { MissingGroup } from "./WithGroup";

export default function SeasonPage({ id, season: seasonId }: { id: string; season: string }) {
  const path = `/api/groups/${id}/seasons/${seasonId}`;
  const { reply: season, ...asking } = useLive<Season>(path);
  const { shown, more } = useShortList(season?.standings ?? [], isMe);
  if (!season) return <MissingGroup {...asking} />;
  return (
    <Page title={isolated(season.name)}>
      <Banner group={id} season={season} />
      <div class="columns">
        <Section title={t("room.standings")}>
          <Standings lines={shown} />
          {more}
        </Section>
        <div class="stack">
          <PointsChart season={season} />
          <Scoring season={season} />
        </div>
      </div>
      <Glance group={id} season={season} />
      <div class="group-admin row">
        <Download
          href={`${path}.csv?decimal=${decimalMark()}`}
          file={`kabal-season-${season.first_day}.csv`}
          text={t("boards.csv")}
        />
        {season.is_owner && (
          <ChangeSeason group={id} season={season} path={path} onChange={asking.reload} />
        )}
      </div>
    </Page>
  );
}

function Banner({ group, season }: { group: string; season: Season }) {
  const { champions } = season;
  const own = season.standings.find(isMe);
  const canScore = season.begun && season.today <= season.last_day && own?.days.endsWith("-");
  return (
    <header class="banner panel felt">
      <div>
        <BackToGroup id={group} name={season.group_name} />
        <h1>
          <bdi>{season.name}</bdi>
        </h1>
        <p class="soft">
          {dotted(
            daysInWords(season.first_day, season.last_day),
            stateInWords(season, season.today),
          )}
        </p>
      </div>
      {canScore && (
        <Button look="primary large" icon="calendar" href="/daily">
          {t("daily.to_today")}
        </Button>
      )}
      {season.ended && (
        <p class="season-champion">
          {champions.length > 0 && (
            <span>
              <Icon name="crown" /> {t("seasons.champions", { count: champions.length })}
            </span>
          )}
          <b>{championsInWords(champions)}</b>
        </p>
      )}
    </header>
  );
}

function Scoring({ season: { scale, best_dailies } }: { season: Season }) {
  return (
    <Section title={t("groups.how_points")}>
      <p>{t("seasons.scale", { top: scale.slice(0, -1).join(", "), rest: scale.at(-1) ?? 0 })}</p>
      <p class="soft">
        {t("seasons.best_count", { count: best_dailies })} {t("seasons.only_scheduled")}
      </p>
    </Section>
  );
}
