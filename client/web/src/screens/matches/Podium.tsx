import "./podium.css";
import type { ComponentChildren } from "preact";
import { Icon } from "../../ui/Icon";
import { nameOf } from "../../ui/Name";
import { Avatar, RacerName } from "../../ui/Racer";
import type { MatchPage } from "../../wire/api";
import { isMe } from "../../wire/me";
import { ordinal } from "../../words/format";
import { t } from "../../words/wording";
import { championInWords, progressInWords, STEPS, tieBreaksInWords } from "./words";

/** An ended match's champion and best three, with one line between them. */
export function Podium({ match, children }: { match: MatchPage; children?: ComponentChildren }) {
  return (
    <header class="podium panel felt">
      <h1>{championInWords(match, isMe)}</h1>
      {children ?? <p class="soft">{progressInWords(match)}</p>}
      <Steps match={match} />
      {tieBreaksInWords(match).map((sentence) => (
        <p key={sentence} class="tie-break">
          {sentence}
        </p>
      ))}
    </header>
  );
}

/** Sized in ems, for a phone and a TV alike. */
export function Steps({ match }: { match: MatchPage }) {
  return (
    <ol class="podium-steps">
      {match.standings.slice(0, STEPS).map((line) => (
        <li key={line.player} class={`rank-${line.rank}`}>
          {line.rank === 1 && line.points > 0 && <Icon name="crown" />}
          <Avatar who={line} />
          <RacerName label={nameOf(line.label)} kind={line.kind} />
          <div class="step">
            <b class="figure">{ordinal(line.rank)}</b>
            <span>{t("matches.points", { count: line.points })}</span>
          </div>
        </li>
      ))}
    </ol>
  );
}
