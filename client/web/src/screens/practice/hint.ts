import { computed, signal } from "@preact/signals";
import { notify } from "../../ui/notices";
import type { PracticeHint } from "../../wire/api";
import type { Hint } from "../../wire/messages";
import { explain, Refused } from "../../wire/refused";
import { t } from "../../words/wording";
import { post } from "./server";
import type { Sitting } from "./sitting";

/** The hint for the position on the table, which lapses at the next move, and how to ask for it. */
export function hintsFor(play: Sitting) {
  const given = signal<{ hint: Hint | null; after?: number }>({ hint: null });
  const ask = async () => {
    const { deal, moves } = play.game;
    try {
      const position = { ticket: deal.ticket, moves };
      const { hint } = await post<PracticeHint>("/api/practice/hint", position);
      given.value = { hint, after: moves.length };
      if (!hint) notify(t("room.stuck"));
    } catch (fault) {
      notify(fault instanceof Refused ? explain(fault) : t("practice.no_hints"));
    }
  };
  const isCurrent = () => given.value.after === play.view.value.record.length;
  return [computed(() => (isCurrent() ? given.value.hint : null)), ask] as const;
}
