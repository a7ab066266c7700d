import "./matches.css";
import { isMe } from "../../session/state";
import { nameOf } from "../../ui/Name";
import { Avatar, RacerName } from "../../ui/Racer";
import type { MatchPage, MatchStanding } from "../../wire/api";
import { ordinal } from "../../words/format";
import { t } from "../../words/wording";

/** A match's table, or the `lines` of it that fit. */
export function Standings({ match, lines }: { match: MatchPage; lines?: MatchStanding[] }) {
  return (
    <ol class="match-standings">
      {(lines ?? match.standings).map((line) => (
        <li key={line.player} class={isMe(line) ? "mine" : ""}>
          <b class="place">{ordinal(line.rank)}</b>
          <Avatar who={line} />
          <RacerName label={nameOf(line.label)} kind={line.kind} />
          <span class="details">
            {match.handicaps && (
              <small class="soft">{t("matches.plain_points", { count: line.plain_points })}</small>
            )}
            <Changes line={line} />
          </span>
          <b
            class="total figure"
            role="img"
            aria-label={t("matches.points", { count: line.points })}
          >
            {line.points}
          </b>
        </li>
      ))}
    </ol>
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
