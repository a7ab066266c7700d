import { useEffect, useState } from "preact/hooks";
import { Button } from "../frame/Button";
import { Switch } from "../frame/Choice";
import { share } from "../frame/copy";
import { Confirm, Dialog } from "../frame/Dialog";
import { notify, notifyFault } from "../frame/notices";
import { Qr } from "../frame/Qr";
import { invitation } from "../invitation";
import type { InvitationState } from "../wire/api";
import { me } from "../wire/me";
import { t } from "../wording";
import { act, FactsSection } from "./facts";

export function Invitation() {
  return (
    <FactsSection<InvitationState> title={t("operator.invitation")} path="invitation">
      {(state) =>
        state.private ? (
          <Private {...state} />
        ) : (
          <>
            <p class="soft">{t("operator.open_to_all")}</p>
            <code class="exact">kabal serve --private</code>
          </>
        )
      }
    </FactsSection>
  );
}

function Private({ url, secret, in_links, reach }: InvitationState) {
  const [open, setOpen] = useState<"qr" | "replace" | null>(null);
  const close = () => setOpen(null);
  useEffect(() => {
    if (!me.peek()) invitation.value = secret; // So that the operator can give a name and play.
  }, [secret]);
  const allow = (in_links: boolean) => act("invitation", "PATCH", { in_links }).catch(notifyFault);
  const replace = () => act("invitation", "POST").then(() => notify(t("operator.replaced")));
  return (
    <>
      <code class="exact">{url}</code>
      {reach === "computer" && <p class="soft small">{t("room.reach_computer")}</p>}
      <div class="row even wide">
        <Button look="primary" icon="share" onPress={() => share(url)}>
          {t("operator.invite")}
        </Button>
        <Button onPress={() => setOpen("qr")}>{t("operator.show_qr")}</Button>
      </div>
      <Switch label={t("operator.in_links")} on={in_links} onChange={allow} />
      <Button look="quiet compact" onPress={() => setOpen("replace")}>
        {t("operator.replace")}
      </Button>
      {open === "qr" && (
        <Dialog title={t("operator.invitation")} onClose={close}>
          <div class="operator-qr">
            <Qr link={url} alt={t("operator.qr")} />
          </div>
        </Dialog>
      )}
      {open === "replace" && (
        <Confirm
          title={t("operator.replace_question")}
          text={t("operator.replace_note")}
          yes={t("operator.replace_yes")}
          onYes={replace}
          onClose={close}
        />
      )}
    </>
  );
}
