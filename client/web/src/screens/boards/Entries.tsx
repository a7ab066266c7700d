import { counts, difficultyInWords, dotted, score } from "../../game/runWords";
import type { BoardEntry, BoardPage } from "../../wire/api";
import { raceTime } from "../../words/format";
import { t } from "../../words/wording";
import { Placing } from "./Placing";

export type BoardName = BoardPage["board"];

interface Props {
  board: BoardName;
  entries: BoardEntry[];
  /** Shown before or after the entries when it is not among them. */
  own?: BoardEntry | null;
}

export function Entries({ board, entries, own }: Props) {
  const far = entries.some(({ player }) => player === own?.player) ? null : own;
  const rows = far ? [...entries, far].sort((a, b) => a.rank - b.rank) : entries;
  return (
    <ol class="placings standings">
      {rows.map((entry) => (
        <Placing
          key={entry.player}
          who={entry}
          place={entry.rank}
          far={entry === far}
          href={entry.race ? `/races/${entry.race}?seat=${entry.seat}` : undefined}
          {...IN_WORDS[board](entry)}
        />
      ))}
    </ol>
  );
}

const IN_WORDS: Record<BoardName, (entry: BoardEntry) => { score: string; note?: string }> = {
  wins: ({ value }) => ({ score: t("boards.win_count", { count: value }) }),
  rating: ({ value }) => ({ score: String(value) }),
  fastest: ({ value, rules }) => ({
    score: raceTime(value),
    note: dotted(
      rules && difficultyInWords(rules.difficulty),
      rules?.undo === false && t("room.undo_off"),
    ),
  }),
  daily: (entry) => {
    const run = { ...entry, cards: entry.value };
    const days = entry.days_played && t("boards.days", { count: entry.days_played });
    return { score: score(run), note: dotted(...counts(run), days) };
  },
};
