import { computed, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { announce } from "../../../browser/announce";
import type { Play } from "../../../game/rules/play";
import type { View } from "../../../game/rules/view";
import { Button } from "../../../ui/Button";
import { Icon } from "../../../ui/Icon";
import { notify } from "../../../ui/notices";
import type { Hint } from "../../../wire/messages";
import { explain } from "../../../wire/refused";
import { t } from "../../../words/wording";
import { instruction, purpose, route } from "../../help/hintWords";

/** A hint, and after how many moves it holds. */
type Given = { hint: Hint | null; after?: number };

/** The hint for the position on the table, which lapses at the next move, and how to ask for it. */
export function useHint<Game extends Play>(
  play: Game | null,
  fetchHint: (play: Game) => Promise<Given>,
  inWords = explain,
) {
  return useMemo(() => {
    const given = signal<Given>({ hint: null });
    const ask = async () => {
      if (!play) return;
      try {
        given.value = await fetchHint(play);
        if (!given.value.hint) notify(t("room.stuck"));
      } catch (fault) {
        notify(inWords(fault));
      }
    };
    const isCurrent = () => given.value.after === play?.view.value.record.length;
    return [computed(() => (isCurrent() ? given.value.hint : null)), ask] as const;
  }, [play]);
}

export function HintButton({ disabled, onPress }: { disabled: boolean; onPress(): unknown }) {
  return (
    <Button icon="hint" label={t("room.hint")} disabled={disabled} repeats onPress={onPress}>
      <span>{t("room.hint")}</span>
    </Button>
  );
}

/** What to do and why. A screen reader is also told where, which others see on the table. */
export function HintNote({ hint, view }: { hint: Hint; view: View }) {
  const [what, why] = [instruction(view, hint.move), purpose(hint)];
  useEffect(() => announce(`${what} ${why} ${route(view, hint.move)}`.trim()), [hint, what]);
  return (
    <p class="table-note tip">
      <Icon name="hint" />
      <span>
        <b>{what}</b> {why}
      </span>
    </p>
  );
}
