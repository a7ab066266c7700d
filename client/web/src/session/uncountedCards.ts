/** Cards that the player saw go up, by moves that the server never got in time. */

import { remembered } from "../browser/storage";
import { DECK_SIZE } from "../game/rules/notation";
import { notify } from "../ui/notices";
import type { EndedRace } from "../wire/api";
import { api } from "../wire/http";
import { me } from "../wire/me";
import type { Result } from "../wire/messages";
import { t } from "../words/wording";

const latest = remembered<{ race: string; player: string; shown: number } | null>(
  "uncounted",
  null,
);

/** Compares the most cards that were `shown` as up with what the race's results count. */
export function noteUncounted(race: string, shown: number, results: Result[]): void {
  const mine = results.find(({ player }) => player === me.peek()?.player);
  if (mine && shown > mine.cards) latest.value = { race, player: mine.player, shown };
}

/** The same for a race whose results this tab missed, because the next one had begun. */
export async function tellUncounted(race: string, shown: number): Promise<void> {
  const ended = await api<EndedRace>(`/api/races/${race}`).catch(() => null);
  noteUncounted(race, shown, ended?.results ?? []);
  const why = whyUncounted(race);
  if (why) notify(why);
}

/** Why this race's result is worse than what the player saw, if it is. */
export function whyUncounted(race: string): string | null {
  const noted = latest.value;
  if (noted?.race !== race || noted.player !== me.value?.player) return null;
  return t(noted.shown === DECK_SIZE ? "room.win_too_late" : "room.moves_too_late");
}
