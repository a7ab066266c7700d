import "./board.css";
import type { ComponentChildren } from "preact";
import { Icon } from "../../ui/Icon";
import { nameOf } from "../../ui/Name";
import { Avatar, colourClass, colourOf, RacerName } from "../../ui/Racer";
import { Team } from "../../ui/Team";
import type { RacerKind } from "../../wire/messages";
import { useGlide } from "../room/race/useGlide";

/** The space that a board has, in the screen's ems, and what one row wants, in its own. */
interface Space {
  width: number;
  height: number;
  /** All but the name. */
  rowWidth: number;
  rowHeight?: number;
  /** The largest type, in the screen's ems. */
  largest?: number;
  /** One or two would leave it empty, so give each a card in place of a row. */
  fills?: boolean;
  /** Lay it out as for at least this many, so that it matches the boards beside it. */
  spaceFor?: number;
  /** The ems that a name gets, in place of what this board's own names ask for. */
  names?: number;
}

export interface Row {
  player: string;
  name: string;
  label: string;
  kind: RacerKind;
  team?: number | null;
  /** Left out where nobody is ranked yet. */
  place?: number | null;
  figure?: ComponentChildren;
  /** Left out of a row that has no room for it. */
  note?: ComponentChildren;
  /** Makes the row a lane, filled to this share. */
  done?: number;
  marks?: string;
}

const GLIDE_MS = 600;
const MOST_COLUMNS = 6;
const EMS_A_LETTER = 0.62;
/** Below this size of type, a row has no room for an avatar. */
const TIGHT = 2;
/** A row that is this many of its own ems high has room for a note. */
const TWO_LINES = 1.95;

/** About how many ems the longest name takes, with a bot's tag, when cut at so many letters. */
export function nameWidth(rows: Row[], mostLetters: number): number {
  const letters = rows.map(({ label, kind }) => nameOf(label).length + (kind === "person" ? 0 : 4));
  return Math.min(mostLetters, Math.max(6, ...letters)) * EMS_A_LETTER;
}

/** The number of columns that gives the largest type, and that size. */
function fit(list: Row[], space: Space) {
  const { width, height, rowWidth, rowHeight = 1.45, largest = 3.6, spaceFor = 1 } = space;
  // In a crowd, a long name is cut rather than make everyone's small.
  const letters = list.length > 40 ? 9 : list.length > 10 ? 12 : 17;
  const wanted = rowWidth + (space.names ?? nameWidth(list, letters));
  const options = Array.from({ length: MOST_COLUMNS }, (_, index) => {
    const columns = index + 1;
    const rows = Math.ceil(Math.max(spaceFor, list.length) / columns);
    const size = Math.min(largest, height / rows / rowHeight, width / columns / wanted);
    return { columns, rows, size };
  });
  return options.reduce((best, each) => (each.size > best.size ? each : best));
}

/** A list that fills its space with the largest type that shows every row. */
export function Board({ rows, label, ...space }: Space & { rows: Row[]; label: string }) {
  const list = useGlide(rows.map(({ player }) => player).join(), GLIDE_MS);
  const { size, columns, rows: down } = fit(rows, space);
  const looks = [
    size < TIGHT && "tight",
    space.height / down / size < TWO_LINES && "one-line",
    space.fills && rows.length <= 2 && "pair",
  ];
  const digits = String(Math.max(...rows.map(({ place }) => place ?? 0))).length;
  return (
    <ol
      class={`tv-board ${looks.filter(Boolean).join(" ")}`}
      style={{ "--size": size, "--columns": columns, "--down": down, "--digits": digits }}
      aria-label={label}
      ref={list}
    >
      {rows.map((row) => (
        <li
          key={row.player}
          class={`${colourClass(colourOf(row))} ${row.place === 1 ? "first" : ""} ${row.marks ?? ""}`}
          style={{ "--done": row.done ?? 0 }}
        >
          {row.place !== undefined && <Place place={row.place} />}
          {row.team ? (
            <Team team={row.team} short />
          ) : (
            row.done === undefined && <Avatar who={row} />
          )}
          <div class="tv-who">
            <RacerName label={nameOf(row.label)} kind={row.kind} />
            {row.note && <p class="soft">{row.note}</p>}
          </div>
          <b class="tv-figure figure">{row.figure}</b>
        </li>
      ))}
    </ol>
  );
}

export function Place({ place }: { place: number | null }) {
  return (
    <span class="tv-place figure">
      {place === 1 && <Icon name="crown" />}
      <span class={place === 1 ? "unseen" : ""}>{place ?? "–"}</span>
    </span>
  );
}
