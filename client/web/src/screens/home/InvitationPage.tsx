import { invitation, invitationIn, isUninvited } from "../../browser/invitation";
import { trimmed, withoutPunctuation } from "../../browser/typed";
import { Button } from "../../ui/Button";
import { Page } from "../../ui/Page";
import { Rose } from "../../ui/Rose";
import { useForm } from "../../ui/useForm";
import { api } from "../../wire/http";
import { explain, isRefusal, Refused } from "../../wire/refused";
import { t } from "../../words/wording";

/** All that a private server shows a stranger. The address stays, so that they go on to it. */
export default function InvitationPage() {
  const { fault, busy, note, field, onSubmit } = useForm(tryInvitation);
  const isWrong = fault ? isRefusal(fault, "not_invited") : !!invitation.value;
  return (
    <Page title={t("access.private")} narrow>
      <Rose />
      <h1>{t("access.private")}</h1>
      <p class="soft">{t("access.private_note")}</p>
      <form class="stack" onSubmit={onSubmit}>
        <label class="field">
          {t("access.field")}
          <input {...field} autocomplete="off" autocapitalize="none" spellcheck={false} required />
        </label>
        <p id={note} class="fault" aria-live="polite">
          {isWrong ? t("access.wrong") : fault !== null && explain(fault)}
        </p>
        <button type="submit" class="button primary large" aria-busy={busy}>
          {t("access.enter")}
        </button>
      </form>
      <Button look="quiet" href="/link">
        {t("newcomer.played_before")}
      </Button>
    </Page>
  );
}

async function tryInvitation(typed: string): Promise<void> {
  const secret = invitationIn(withoutPunctuation(trimmed(typed)).replace(/\s/g, ""));
  if (!secret) throw new Refused("not_invited");
  invitation.value = secret;
  await api("/api/me");
  isUninvited.value = false;
}
