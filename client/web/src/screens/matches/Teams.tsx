import "./matches.css";
import { Team, teamPoints } from "../../ui/Team";
import type { MatchPage } from "../../wire/api";
import { isMe } from "../../wire/me";
import { ordinal } from "../../words/format";
import { t } from "../../words/wording";

/** The teams of a match, best first, each with the mean of its players' points. */
export function Teams({ match: { teams, standings } }: { match: MatchPage }) {
  const own = standings.find(isMe)?.team;
  if (!teams.length) return null;
  return (
    <ol class="team-standings">
      {teams.map(({ team, rank, points }) => (
        <li key={team} class={team === own ? "mine" : ""}>
          <b class="soft small">{ordinal(points ? rank : null)}</b>
          <Team team={team} />
          <span class="figure">
            <b>{teamPoints(points)}</b> <small class="soft">{t("matches.points_each")}</small>
          </span>
        </li>
      ))}
    </ol>
  );
}
