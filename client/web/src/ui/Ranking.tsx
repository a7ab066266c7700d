import "./ranking.css";
import type { ComponentChildren } from "preact";
import { isMe } from "../wire/me";
import type { Result } from "../wire/messages";
import { ordinal } from "../words/format";
import { Avatar, RacerName } from "./Racer";
import { useShortList } from "./useShortList";

/** With the player's own row and "Show all", this many fit a phone. */
const TOP = 3;

export interface Row extends Pick<Result, "player" | "name" | "label" | "kind" | "place"> {
  score: ComponentChildren;
  /** In place of the avatar. */
  badge?: ComponentChildren;
  /** What a reader needs to believe the place, if anything. */
  note?: ComponentChildren;
}

/** The places in a race or a match: the top, and the player's own row. */
export function Ranking({ rows, top = TOP }: { rows: Row[]; top?: number }) {
  const { shown, more } = useShortList(rows, isMe, top);
  if (!rows.length) return null;
  // A place means nothing in a field of one.
  const isAlone = rows.length === 1 && (rows[0]?.place ?? 1) === 1;
  return (
    <>
      <ol class="placings">
        {shown.map((row) => (
          <li key={row.player} class={isMe(row) ? "mine" : ""}>
            <b class={row.place === 1 ? "place first" : "place"}>{isAlone || ordinal(row.place)}</b>
            {row.badge ? <span class="badge">{row.badge}</span> : <Avatar who={row} />}
            <RacerName label={row.label} kind={row.kind} />
            <b class="score figure">{row.score}</b>
            {row.note && <span class="counts soft">{row.note}</span>}
          </li>
        ))}
      </ol>
      {more}
    </>
  );
}
