import { whyUncounted } from "../../../session/uncountedCards";
import type { MatchPage } from "../../../wire/api";
import { isMe } from "../../../wire/me";
import type { RaceState, Result } from "../../../wire/messages";
import { ordinal } from "../../../words/format";
import { t } from "../../../words/wording";
import { Podium } from "../../matches/Podium";
import { championInWords, hasPodium, teamsInWords } from "../../matches/words";
import { NewBest } from "./Meaning";
import { headline, useSpoken, Verdict } from "./Verdict";

interface Props {
  match: MatchPage;
  race: RaceState;
  results: Result[];
}

/** Who won a match's latest race, or at its end the match, and what that race gave this player. */
export default function MatchVerdict({ match, race, results }: Props) {
  const mine = results.find(isMe);
  const title =
    teamsInWords(match) || (match.ended ? championInWords(match, isMe) : headline(results));
  const line = mine ? outcomeOf(mine, match) : "";
  useSpoken(title, line, whyUncounted(race.id));
  const meaning = (
    <>
      {mine?.won && <NewBest key={race.id} race={race.id} player={mine.player} />}
      <p class="outcome">{line}</p>
    </>
  );
  return hasPodium(match) ? (
    <Podium match={match}>{meaning}</Podium>
  ) : (
    <Verdict title={title}>{meaning}</Verdict>
  );
}

function outcomeOf({ place }: Result, { standings, races, party }: MatchPage): string {
  const { gained = 0, team } = standings.find(isMe) ?? {};
  const points = t("matches.points", { count: gained });
  if (team && gained) return t("matches.for_team", { points });
  if (party) return gained ? t("matches.gained", { count: gained }) : "";
  if (!place) return t("room.you_had_none_up");
  return t("matches.you_got", { number: races.length, place: ordinal(place), points });
}
