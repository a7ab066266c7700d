import "../room/results/results.css";
import "./standings.css";
import type { ComponentChildren } from "preact";
import { nameOf } from "../../ui/Name";
import { Avatar, RacerName } from "../../ui/Racer";
import { isMe } from "../../wire/me";
import type { RacerKind } from "../../wire/messages";
import { ordinal } from "../../words/format";

interface Props {
  who: { player: string; name: string; label: string; kind?: RacerKind };
  /** Null for a racer with no place, and left out in a list without places. */
  place?: number | null;
  score: string;
  /** Where the score can be watched. */
  href?: string;
  note?: string;
  far?: boolean;
  /** A made-up name must not lead to the real one. */
  isMadeUp?: boolean;
  /** Buttons at the end of the row. */
  children?: ComponentChildren;
}

/** One row of an `ol.placings.standings`. The name leads to the player's page, if there is one. */
export function Placing({ who, place, score, href, note, far, isMadeUp, children }: Props) {
  const { player, kind = "person" } = who;
  const name = <RacerName label={nameOf(who.label)} kind={kind} />;
  return (
    <li class={`${isMe(who) ? "mine" : ""} ${far ? "far" : ""}`}>
      {place !== undefined && <b class={place === 1 ? "place first" : "place"}>{ordinal(place)}</b>}
      <Avatar who={who} />
      {who.name && kind === "person" && !isMadeUp ? (
        <a class="who" href={`/p/${player}`}>
          {name}
        </a>
      ) : (
        <span class="who">{name}</span>
      )}
      <b class="score figure">{href ? <a href={href}>{score}</a> : score}</b>
      {note && <span class="counts soft">{note}</span>}
      {children && <span class="more">{children}</span>}
    </li>
  );
}
