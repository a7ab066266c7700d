import { called, isolated } from "../../ui/Name";
import { teamName } from "../../ui/Team";
import type { MatchPage, MatchStanding } from "../../wire/api";
import { raceTime } from "../../words/format";
import { t, tOr } from "../../words/wording";

/** Ties further down than this decide no step of the podium. */
export const STEPS = 3;

/** A TV passes no `isMe`: it speaks to everyone, also in a player's own browser. */
export function championInWords(
  { standings }: MatchPage,
  isMe?: (line: MatchStanding) => boolean,
): string {
  const champions = standings.filter(({ rank, points }) => rank === 1 && points);
  const [first] = champions;
  if (!first) return t("matches.no_champion");
  if (champions.length > 1) return t("matches.shared", { count: champions.length });
  if (isMe?.(first)) return t("matches.you_champion");
  return t("matches.champion", { name: called(first) });
}

/** Which team leads or has won. Nothing without teams, or before any has a point. */
export function teamsInWords({ teams: [first, second], ended }: MatchPage): string {
  if (!first?.points) return "";
  if (second?.rank === 1) return t(ended ? "tv.teams_share" : "tv.teams_level");
  return t(ended ? "tv.team_wins" : "tv.team_leads", { team: teamName(first.team) });
}

/** Teams have their own winner, and a party shows nobody on a lowest step. */
export const hasPodium = ({ ended, party, teams }: MatchPage) => ended && !party && !teams.length;

export function progressInWords({ races, of, ended }: MatchPage): string {
  const values = { number: races.length, count: of };
  if (!ended) return t("matches.after_race", values);
  return t(races.length < of ? "matches.ended_early" : "room.races", values);
}

/** Why each step of the podium is ahead of someone with as many points. */
export function tieBreaksInWords({ standings }: MatchPage): string[] {
  return standings.flatMap((line, index) => {
    const next = standings[index + 1];
    if (!line.tie_break || !next || next.rank === line.rank || line.rank > STEPS) return [];
    const figure = ({ firsts, cards, time_ms }: MatchStanding) =>
      line.tie_break === "time" ? raceTime(time_ms) : line.tie_break === "cards" ? cards : firsts;
    return tOr(`matches.tie_${line.tie_break}`, "", {
      name: isolated(line.label),
      other: isolated(next.label),
      own: figure(line),
      others: figure(next),
    });
  });
}
