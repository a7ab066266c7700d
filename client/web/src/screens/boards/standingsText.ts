import { called } from "../../ui/Name";
import type { RacerKind } from "../../wire/messages";
import { ordinal } from "../../words/format";

const MOST_ROWS = 10;

interface Row {
  rank: number | null;
  label: string;
  kind?: RacerKind;
  score: string;
}

/** The top of some standings, to paste in a chat. It names no card and no move. */
export function standingsText(title: string, rows: Row[], ending: string): string {
  const lines = rows.flatMap((row) =>
    row.rank ? `${ordinal(row.rank)} ${called({ kind: "person", ...row })}: ${row.score}` : [],
  );
  return [title, ...lines.slice(0, MOST_ROWS), ending].join("\n");
}
