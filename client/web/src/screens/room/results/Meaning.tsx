/** What the game that has just ended meant for this player. */

import { later } from "../../../browser/timeout";
import "./meaning.css";
import { useEffect, useState } from "preact/hooks";
import { levelInWords } from "../../../game/runWords";
import type { LatestGame, Stats } from "../../../wire/api";
import { api } from "../../../wire/http";
import { ordinal, raceTime, timeGap } from "../../../words/format";
import { t, tOr } from "../../../words/wording";
import type { Placed } from "./placed";

/** A game is counted a moment after its results, and practice with no move never is. */
const WAITS_MS = [0, 200, 500, 1500, 4000, 10_000];

interface Props {
  race: string;
  mine: Pick<Placed, "player" | "place" | "won" | "firstByBonus">;
  racers: number;
}

export default function Meaning({
  race,
  mine: { player, place, won, firstByBonus },
  racers,
}: Props) {
  const stats = useStatsAfter(race, player);
  const game = stats?.latest;
  const news = game && bestInWords(game);
  // The headline says "You win!", which must not stand over a count of wins that has not moved.
  const isOnlyFirst = place === 1 && racers > 1 && !won && !firstByBonus;
  return (
    <div class="meaning" aria-live="polite">
      {game && (
        <ul>
          {news && <li class={isBest(game) ? "best" : undefined}>{news}</li>}
          {standing(game).map((line) => (
            <li key={line}>{line}</li>
          ))}
          <li>
            <a href={`/p/${player}`}>
              {isOnlyFirst
                ? t("statistics.firsts_so_far", { count: stats.first_places })
                : t(stats.won ? "statistics.so_far" : "statistics.played_so_far", {
                    won: stats.won,
                    count: stats.played,
                  })}
            </a>
          </li>
        </ul>
      )}
    </div>
  );
}

function useStatsAfter(race: string, player: string): Stats | undefined {
  const [stats, setStats] = useState<Stats>();
  const [tries, setTries] = useState(0);
  useEffect(() => {
    const wait = WAITS_MS[tries];
    if (wait === undefined) return;
    const ask = async () => {
      const reply = await api<Stats>(`/api/players/${player}/stats`).catch(() => null);
      if (reply?.latest?.race === race) setStats(reply);
      else setTries(tries + 1);
    };
    return later(wait, ask);
  }, [race, player, tries]);
  return stats;
}

function isBest({ timed_ms, best_before_ms }: LatestGame): boolean {
  return timed_ms !== null && timed_ms < (best_before_ms ?? Infinity);
}

function bestInWords(game: LatestGame): string | null {
  const { untimed, timed_ms, best_before_ms } = game;
  if (timed_ms === null) return tOr(`statistics.untimed_${untimed}`, "");
  const difficulty = levelInWords(game);
  if (best_before_ms === null) return t("statistics.first_best", { difficulty });
  return isBest(game)
    ? t("statistics.new_best", { difficulty, time: timeGap(best_before_ms - timed_ms) })
    : t("statistics.best_stands", { difficulty, time: raceTime(best_before_ms) });
}

function standing({ rating, rating_change, places, streak }: LatestGame): string[] {
  const change = rating_change ?? 0;
  const way = change > 0 ? "up" : change < 0 ? "down" : "same";
  return [
    rating !== null && t(`statistics.rating_${way}`, { rating, change: Math.abs(change) }),
    // A place among one says nothing.
    ...places.map(
      ({ board, period, rank, of }) =>
        of > 1 && tOr(`statistics.place_${board}_${period}`, "", { place: ordinal(rank), of }),
    ),
    streak && t("statistics.streak", { count: streak }),
  ].flatMap((line) => line || []);
}
