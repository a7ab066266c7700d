import "./team.css";
import { activeLanguage, tOr } from "../words/wording";

/** Plain shapes, since many a TV has no emoji. */
const EMBLEMS = "▲●■★";

export const teamName = (team: number) => tOr(`matches.team_${team}`, `${team}`);

/** A mean, with the second decimal that can decide a party. */
export const teamPoints = (points: number) =>
  points.toLocaleString(activeLanguage.value, { maximumFractionDigits: 2 });

/** A team is told by its emblem and its name, and never by its colour alone. */
export function Team({ team, short }: { team: number; short?: boolean }) {
  return (
    <span class="team" data-team={team}>
      <span aria-hidden="true">{EMBLEMS[team - 1]}</span>
      <span class={short ? "unseen" : undefined}>{teamName(team)}</span>
    </span>
  );
}
