import "./matches.css";
import { leadersAndMe } from "../../game/party";
import { creditInWords, score } from "../../game/runWords";
import { Ranking } from "../../ui/Ranking";
import { Team } from "../../ui/Team";
import type { MatchPage, MatchStanding } from "../../wire/api";
import { isMe } from "../../wire/me";
import type { Result } from "../../wire/messages";
import { noteOf } from "../../words/format";
import { t, tOr } from "../../words/wording";
import { Bar, HowBarsWork } from "./Bars";
import { Teams } from "./Teams";
import { hasPodium, STEPS } from "./words";

interface Props {
  match: MatchPage;
  /** The latest race's results. Each row then also says what that race gave. */
  latest?: Result[];
}

/** A match's points. Under a podium, they go on from where it stops. */
export default function Standings({ match, latest }: Props) {
  const { standings, ended } = match;
  const hasTeams = match.teams.length > 0;
  const race = match.races.length - 1;
  const hasBars = match.handicaps && latest && !ended;
  const rows = standings.map((line, index) => {
    const result = ended ? undefined : latest?.find(({ player }) => player === line.player);
    const own = line.scores[race];
    const isAhead = line.tie_break && standings[index + 1]?.rank !== line.rank;
    const words = noteOf(
      result && !hasBars && !hasTeams && score(result),
      result && creditInWords(result.credit_ms, result.first_by_credit),
      isAhead && !hasTeams && tOr(`matches.ahead_${line.tie_break}`, ""),
    );
    const note = (
      <>
        {hasBars && own && <Bar match={match} race={race} own={own} />}
        {words}
      </>
    );
    const points = <Points line={line} showsGain={Boolean(result)} />;
    const badge = line.team && <Team team={line.team} short />;
    return { ...line, badge, place: line.rank, score: points, note: (words || hasBars) && note };
  });
  return (
    <>
      <Teams match={match} />
      {hasPodium(match) ? (
        <Ranking rows={rows.slice(STEPS)} top={0} />
      ) : (
        <Ranking rows={match.party ? leadersAndMe(rows, isMe, STEPS) : rows} />
      )}
      {!rows.length && <p class="soft small">{t("matches.no_results")}</p>}
      {hasBars && <HowBarsWork />}
    </>
  );
}

function Points({ line, showsGain }: { line: MatchStanding; showsGain: boolean }) {
  return (
    <>
      {showsGain && <Change look="gained" count={line.gained} sign="+" words="matches.gained" />}
      {t("room.points", { count: line.points })}
    </>
  );
}

/** What the latest race did: the places that a player rose or fell, and the points gained. */
export function Changes({ line: { rose, gained } }: { line: MatchStanding }) {
  return (
    <>
      {rose > 0 ? (
        <Change look="rose-by" count={rose} sign="▲" words="matches.rose" />
      ) : (
        <Change look="fell-by" count={-rose} sign="▼" words="matches.fell" />
      )}
      <Change look="gained" count={gained} sign="+" words="matches.gained" />
    </>
  );
}

interface ChangeProps {
  look: string;
  count: number;
  sign: string;
  words: `matches.${"rose" | "fell" | "gained"}`;
}

function Change({ look, count, sign, words }: ChangeProps) {
  if (!count) return null;
  return (
    <small class={`${look} figure`} role="img" aria-label={t(words, { count })}>
      {sign}
      {count}
    </small>
  );
}
