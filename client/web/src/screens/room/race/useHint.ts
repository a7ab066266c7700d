import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Play } from "../../../game/rules/play";
import { allSaved } from "../../../session/unsavedMoves";
import { notify, notifyFault } from "../../../ui/notices";
import { request } from "../../../wire/connection";
import type { Hint } from "../../../wire/messages";
import { t } from "../../../words/wording";

/** The hint for the position on the table, which lapses at the next move, and how to ask for it. */
export function useHint(race: string, play: Play | null) {
  return useMemo((): [ReadonlySignal<Hint | null>, () => Promise<void>] => {
    const given = signal<{ hint: Hint | null; after?: number }>({ hint: null });
    const moves = () => play?.view.value.record.length;
    const ask = async () => {
      if (!play) return;
      try {
        const { hint } = await request({ type: "hint", race }, allSaved);
        // Answers come in order, so the hint is for the moves that were acknowledged before it.
        given.value = { hint, after: play.acknowledged.peek() };
        if (!hint) notify(t("room.stuck"));
      } catch (fault) {
        notifyFault(fault);
      }
    };
    return [computed(() => (given.value.after === moves() ? given.value.hint : null)), ask];
  }, [race, play]);
}
