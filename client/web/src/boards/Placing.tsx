import "../results/results.css";
import "./standings.css";
import type { ComponentChildren } from "preact";
import { ordinal } from "../format";
import { RacerName, Token } from "../frame/Racer";
import { nameOf, yarnFor } from "../players/Name";
import { isMe } from "../room/state";
import type { RacerKind } from "../wire/messages";

interface Props {
  who: { player: string; name: string; label: string; kind?: RacerKind };
  /** Null for a racer with no place, and left out in a list without places. */
  place?: number | null;
  yarn?: number;
  feat: string;
  /** Where the feat can be watched. */
  href?: string;
  note?: string;
  far?: boolean;
  /** Buttons at the end of the row. */
  children?: ComponentChildren;
}

/** One row of an `ol.placings.standings`. The name leads to the player's page, if there is one. */
export function Placing({ who, place, yarn, feat, href, note, far, children }: Props) {
  const { player, kind = "person" } = who;
  const name = <RacerName label={nameOf(who.label)} kind={kind} />;
  return (
    <li class={`${isMe(who) ? "mine" : ""} ${far ? "far" : ""}`}>
      {place !== undefined && <b class={place === 1 ? "place first" : "place"}>{ordinal(place)}</b>}
      <Token name={who.name || "–"} kind={kind} yarn={yarn ?? yarnFor(player)} />
      {who.name && kind === "person" ? (
        <a class="who" href={`/p/${player}`}>
          {name}
        </a>
      ) : (
        <span class="who">{name}</span>
      )}
      <b class="feat figure">{href ? <a href={href}>{feat}</a> : feat}</b>
      {note && <span class="effort soft">{note}</span>}
      {children && <span class="more">{children}</span>}
    </li>
  );
}
