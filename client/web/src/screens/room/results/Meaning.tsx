/** What the game that has just ended meant for this player. */

import { useEffect, useState } from "preact/hooks";
import { later } from "../../../browser/timeout";
import { levelInWords } from "../../../game/runWords";
import type { LatestGame, Stats } from "../../../wire/api";
import { api } from "../../../wire/http";
import { noteOf, ordinal, raceTime, timeGap } from "../../../words/format";
import { t, tOr } from "../../../words/wording";

/** A game is counted a moment after its results, and practice with no move never is. */
const WAITS_MS = [0, 200, 500, 1500, 4000, 10_000];

interface Game {
  race: string;
  player: string;
}

/** The one best piece of news, if there is any. It takes the place of the line that follows it. */
export default function Meaning(props: Game & { isAlone?: boolean; isBeaten?: boolean }) {
  const stats = useStatsAfter(props);
  const game = stats?.latest;
  if (!game) return <News />;
  const daily = game.streak && noteOf(...places(game, "daily"), streak(game));
  // Someone alone races their own best time.
  const missedBest = props.isAlone && game.won && noBest(game);
  const firstWin = game.won && !props.isBeaten && stats.won === 1 && t("statistics.first_win");
  return <News text={newBest(game) || daily || firstWin || missedBest || rise(game)} />;
}

/** For a screen whose own line matters more than any other news. */
export function NewBest(props: Game) {
  const game = useStatsAfter(props)?.latest;
  return <News text={game && newBest(game)} />;
}

export function AllItMeant(props: Game) {
  const game = useStatsAfter(props)?.latest;
  if (!game) return null;
  const lines = [newBest(game) || noBest(game), rating(game), ...places(game), streak(game)];
  return (
    <ul class="small">
      {lines.map((line) => line && <li key={line}>{line}</li>)}
      <li>
        <a href={`/p/${props.player}`}>{t("statistics.title")}</a>
      </li>
    </ul>
  );
}

function News({ text }: { text?: string | null }) {
  return (
    <p class="meaning" aria-live="polite">
      {text || null}
    </p>
  );
}

function useStatsAfter({ race, player }: Game): Stats | undefined {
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

function newBest({ timed_ms, best_before_ms, ...game }: LatestGame): string {
  if (timed_ms === null) return "";
  const difficulty = levelInWords(game);
  if (best_before_ms === null) return t("statistics.first_best", { difficulty });
  const gain = best_before_ms - timed_ms;
  return gain > 0 ? t("statistics.new_best", { difficulty, time: timeGap(gain) }) : "";
}

function noBest({ untimed, timed_ms, best_before_ms, ...game }: LatestGame): string {
  if (timed_ms === null) return tOr(`statistics.untimed_${untimed}`, "");
  const difficulty = levelInWords(game);
  return t("statistics.best_stands", { difficulty, time: raceTime(best_before_ms ?? timed_ms) });
}

function rating({ rating, rating_change }: LatestGame): string {
  if (rating === null) return "";
  const change = rating_change ?? 0;
  const way = change > 0 ? "up" : change < 0 ? "down" : "same";
  return t(`statistics.rating_${way}`, { rating, change: Math.abs(change) });
}

const rise = (game: LatestGame) => ((game.rating_change ?? 0) > 0 ? rating(game) : "");

/** A place among one says nothing. */
function places(game: LatestGame, only?: string): string[] {
  return game.places
    .filter(({ board, of }) => of > 1 && board === (only ?? board))
    .map(({ board, period, rank, of }) =>
      tOr(`statistics.place_${board}_${period}`, "", { place: ordinal(rank), of }),
    );
}

function streak({ streak }: LatestGame): string {
  return streak ? t("statistics.streak", { count: streak }) : "";
}
