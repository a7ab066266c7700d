/** The top of the results: who won, and one line on what it meant for this player. */

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { announce } from "../../../browser/announce";
import { decidedByCredit } from "../../../game/runWords";
import { whyUncounted } from "../../../session/uncountedCards";
import { nameOf } from "../../../ui/Name";
import { Rose } from "../../../ui/Rose";
import { whenNeeded } from "../../../ui/whenNeeded";
import { isMe } from "../../../wire/me";
import type { RaceState, Result } from "../../../wire/messages";
import { ordinal, raceTime } from "../../../words/format";
import { t, tOr } from "../../../words/wording";

const Meaning = whenNeeded(() => import("./Meaning"));

export function RaceVerdict({ race, results }: { race: RaceState; results: Result[] }) {
  const mine = results.find(isMe);
  const [title, line] = [headline(results), mine ? outcome(mine, results) : ""];
  useSpoken(title, line, decidedByCredit(results), whyUncounted(race.id));
  return (
    <Verdict title={title}>
      {mine && (
        <Meaning
          key={race.id}
          race={race.id}
          player={mine.player}
          isAlone={results.length === 1}
          isBeaten={mine.place !== 1}
        />
      )}
      <p class="outcome">{line}</p>
    </Verdict>
  );
}

export function Verdict({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <header class="verdict panel felt">
      <Rose />
      <h1>{title}</h1>
      {children}
    </header>
  );
}

export function useSpoken(...lines: (string | null | undefined)[]): void {
  const spoken = lines.flatMap((line) => line?.replace(/[^.!]$/, "$&.") || []).join(" ");
  useEffect(() => announce(spoken), [spoken]);
}

export function headline(results: Result[]): string {
  const winners = results.filter(({ place }) => place === 1);
  const [first] = winners;
  if (results.length === 1) return t(first?.won ? "room.solved" : "room.not_solved");
  if (!first) return t("room.no_winner");
  if (winners.length > 1) return t("room.tie", { count: winners.length });
  if (isMe(first)) return t("room.you_win");
  if (!first.label) return t("room.wins", { name: nameOf(first.label) });
  return tOr(`room.${first.kind}_wins`, t("room.wins"), { name: first.label });
}

function outcome({ place, won, cards, time_ms }: Result, results: Result[]): string {
  const count = results.length;
  if (count > 1 && !place) return t("room.you_had_none_up");
  if (count > 1 && place !== 1) return t("room.your_place", { place: ordinal(place), count });
  return won
    ? t("room.all_up_in", { time: raceTime(time_ms ?? 0) })
    : t("room.cards_up", { count: cards });
}
