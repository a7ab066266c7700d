/** The only question that Kabal asks, and only once. */

import { signal } from "@preact/signals";
import { keepOffer } from "../newcomer";
import { introduce } from "../wire/connection";
import { me } from "../wire/me";
import { explain } from "../wire/refused";
import { t } from "../wording";
import { Dialog } from "./Dialog";
import { useNaming } from "./useNaming";

const answer = signal<((named: boolean) => void) | null>(null);

/** Ask for a name unless this browser has a player. False when the question is dismissed. */
export async function ensurePlayer(): Promise<boolean> {
  if (me.peek()) return true;
  const named = await new Promise<boolean>((resolve) => {
    answer.value = resolve;
  });
  answer.value = null;
  return named;
}

export function NameDialog() {
  const resolve = answer.value;
  if (!resolve) return null;
  return (
    <Dialog title={t("room.name_question")} onClose={() => resolve(false)}>
      <NameForm action={t("room.continue")} onNamed={() => resolve(true)} />
    </Dialog>
  );
}

interface Props {
  action: string;
  onNamed?(): void;
}

export function NameForm({ action, onNamed }: Props) {
  const { fault, busy, note, field, onSubmit } = useNaming((name) => {
    keepOffer();
    return introduce(name).then(onNamed);
  });
  return (
    <form class="stack" onSubmit={onSubmit}>
      <label class="field">
        {t("room.your_name")}
        <input
          {...field}
          autocomplete="nickname"
          autocapitalize="words"
          enterkeyhint="go"
          autofocus
        />
      </label>
      <p id={note} class={fault ? "fault" : "soft small"} aria-live="polite">
        {fault ? explain(fault) : t("room.name_note")}
      </p>
      <button type="submit" class="button primary large" aria-busy={busy}>
        {action}
      </button>
    </form>
  );
}
