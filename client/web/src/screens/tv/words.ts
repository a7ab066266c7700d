import { called, isolated } from "../../ui/Name";
import type { MatchChoice, RaceState, Result, RoomState } from "../../wire/messages";
import { t } from "../../words/wording";

export function hostOf(room: RoomState): string {
  return isolated(room.members.find(({ player }) => player === room.host)?.label ?? "");
}

/** "Race 3 of 5", or nothing for a race outside a match. */
export function whichRace({ match }: RoomState, race: RaceState): string {
  if (!match) return "";
  const number = match.races.indexOf(race.id) + 1 || (!match.ended && match.races.length + 1);
  return number ? t("room.race_of", { number, count: match.of }) : "";
}

export function choiceInWords(choice: MatchChoice | null): string {
  return choice ? t(choice.party ? "tv.party_of" : "room.match_of", { count: choice.races }) : "";
}

export function verdict(results: Result[]): string {
  const [winner, ...tied] = results.filter(({ place }) => place === 1);
  if (!winner) return t("room.no_winner");
  if (tied.length) return t("room.tie", { count: tied.length + 1 });
  return t("room.wins", { name: called(winner) });
}
