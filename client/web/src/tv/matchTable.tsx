/** A match on the TV: fetching its table, and putting it in rows and words. */

import { useEffect, useState } from "preact/hooks";
import { dotted } from "../runWords";
import type { MatchPage } from "../wire/api";
import type { RoomState } from "../wire/messages";
import { t } from "../wording";
import type { Row } from "./Board";
import type { Feed } from "./feed";
import { called } from "./words";

const RETRY_MS = 2000;
/** Past this many, a row has room for the points alone. */
export const MOST_WITH_GAINS = 30;

/** The table as it stands after the room's latest race, and never an earlier one. */
export function useMatchTable(feed: Feed, { match, members }: RoomState): MatchPage | undefined {
  const [table, setTable] = useState<MatchPage>();
  const labels = members.map(({ label }) => label).join();
  useEffect(() => {
    if (!match) return;
    let [wanted, timer] = [true, 0];
    const fetch = () =>
      feed.match(match.id).then(
        (reply) => wanted && setTable(reply),
        () => {
          if (wanted) timer = window.setTimeout(fetch, RETRY_MS);
        },
      );
    fetch();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [match?.id, match?.races.length, labels]);
  return table?.id === match?.id && table?.races.length === match?.races.length ? table : undefined;
}

export function tableRows(room: RoomState, match: MatchPage): Row[] {
  const ready = new Set(room.members.filter((m) => m.wants_rematch).map((m) => m.player));
  const showsGains = !room.match?.ended && match.standings.length <= MOST_WITH_GAINS;
  return match.standings.map((line) => ({
    ...line,
    place: line.rank,
    note: dotted(
      match.handicaps && t("tv.plain_points", { count: line.plain_points }),
      ready.has(line.player) && t("room.ready"),
    ),
    figure: (
      <>
        {showsGains && <Change rose={line.rose} gained={line.gained} />}
        {line.points}
      </>
    ),
  }));
}

function Change({ rose, gained }: { rose: number; gained: number }) {
  const way = rose > 0 ? "climbed" : "fell";
  return (
    <>
      {rose !== 0 && (
        <small class={way} role="img" aria-label={t(`tv.${way}`, { count: Math.abs(rose) })}>
          {rose > 0 ? "▲" : "▼"}
          {Math.abs(rose)}
        </small>
      )}
      <small>+{gained}</small>
    </>
  );
}

export function champion({ standings }: MatchPage): string {
  const [first, ...tied] = standings.filter(({ rank }) => rank === 1);
  if (!first) return t("room.no_winner");
  if (tied.length) return t("room.tie", { count: tied.length + 1 });
  return t("tv.champion", { name: called(first) });
}

/** Why the best placed of those who are level on points came ahead. */
export function tieBreak({ standings }: MatchPage): string {
  const line = standings.slice(0, 3).find(({ tie_break }) => tie_break);
  return line?.tie_break ? t(`tv.tie_${line.tie_break}`, { name: called(line) }) : "";
}
