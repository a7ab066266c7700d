/** The name question. It is in the first load, and fetches the ways back when they are wanted. */

import { effect, untracked } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { invitation, isUninvited } from "../../browser/invitation";
import { keepOffer } from "../../session/newcomer";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { answer } from "../../ui/NameQuestion";
import { notify } from "../../ui/notices";
import { useForm } from "../../ui/useForm";
import type { NameLookup } from "../../wire/api";
import { introduce } from "../../wire/connection";
import { api, syncCookie } from "../../wire/http";
import { wasSignedOut, wayBackAsked } from "../../wire/me";
import { isReachable } from "../../wire/reach";
import { explain } from "../../wire/refused";
import { t } from "../../words/wording";
import type { WaysBackProps } from "./WaysBack";

const loadWaysBack = async () => (await import("./WaysBack")).default;

effect(() => {
  if (wasSignedOut.value) untracked(() => notify(t("newcomer.signed_out")));
});

export function NameDialog() {
  const resolve = answer.value;
  const [isComingBack, setComingBack] = useState(false);
  if (!resolve) return null;
  const title = t(isComingBack ? "back.title" : "room.name_question");
  return (
    <Dialog title={title} onClose={() => resolve(false)}>
      <NameForm action={t("room.continue")} onNamed={() => resolve(true)} onTurn={setComingBack} />
    </Dialog>
  );
}

interface Props {
  action: string;
  /** Starts with the ways back. */
  isComingBack?: boolean;
  onNamed?(): void;
  /** Told whenever the form turns to the ways back, or from them. */
  onTurn?(isComingBack: boolean): void;
}

export function NameForm({ action, isComingBack, onNamed, onTurn }: Props) {
  const [back, setBack] = useState<{ Ways: ComponentType<WaysBackProps>; known?: string }>();
  const offerWaysBack = async (known?: string) => setBack({ Ways: await loadWaysBack(), known });
  const beNew = async (name: string) => {
    keepOffer();
    if (invitation.peek()) await syncCookie(); // It may have been replaced since the page came.
    if (!isUninvited.peek()) await introduce(name).then(onNamed);
  };
  const { fault, busy, note, field, onSubmit } = useForm(async (name) => {
    // If this fails, the greeting says why.
    const found = await api<NameLookup>("/api/names", "POST", { name }).catch(() => null);
    return found?.known ? offerWaysBack(name.trim()) : beNew(name);
  });
  useEffect(() => {
    if (isComingBack || wayBackAsked.peek()) offerWaysBack().catch(() => {});
  }, []);
  useLayoutEffect(() => onTurn?.(!!back && !back.known), [back]);
  if (back) {
    const { Ways, known = "" } = back;
    const cancel = () => setBack(undefined);
    return <Ways known={known} onNew={() => beNew(known)} onBack={onNamed} onCancel={cancel} />;
  }
  const problem = fault ? explain(fault) : !isReachable.value && t("access.needs_server");
  return (
    <form class="stack" onSubmit={onSubmit}>
      <label class="field">
        {t("room.your_name")}
        <input
          {...field}
          autocomplete="nickname"
          autocapitalize="words"
          enterkeyhint="go"
          data-autofocus // The browser's own works only once, and races with ours.
        />
      </label>
      <p id={note} class={problem ? "fault" : "soft small"} aria-live="polite">
        {problem || t(wasSignedOut.value ? "newcomer.signed_out" : "room.name_note")}
      </p>
      <button type="submit" class="button primary large" aria-busy={busy}>
        {action}
      </button>
      <Button look="quiet" onPress={() => offerWaysBack()}>
        {t("newcomer.played_before")}
      </Button>
    </form>
  );
}
