import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Switch } from "../../ui/Choice";
import { share } from "../../ui/copy";
import { ConfirmButton, Dialog } from "../../ui/Dialog";
import { notify, notifyFault } from "../../ui/notices";
import { Qr } from "../../ui/Qr";
import type { InvitationState } from "../../wire/api";
import { t } from "../../words/wording";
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

function Private({ url, in_links, reach }: InvitationState) {
  const [showsQr, setShowsQr] = useState(false);
  const allow = (in_links: boolean) => act("invitation", "PATCH", { in_links }).catch(notifyFault);
  const replace = () => act("invitation", "POST").then(() => notify(t("operator.replaced")));
  return (
    <>
      <code class="exact">{url}</code>
      {reach === "computer" && <p class="soft small">{t("room.reach_computer")}</p>}
      <div class="row even wide">
        <Button look="primary" icon="share" onPress={() => share(url)}>
          {t("room.invite")}
        </Button>
        <Button onPress={() => setShowsQr(true)}>{t("operator.show_qr")}</Button>
      </div>
      <Switch label={t("operator.in_links")} on={in_links} onChange={allow} />
      <ConfirmButton
        look="quiet compact"
        title={t("operator.replace_question")}
        text={t("operator.replace_note")}
        yes={t("operator.replace_yes")}
        onYes={replace}
      >
        {t("operator.replace")}
      </ConfirmButton>
      {showsQr && (
        <Dialog title={t("operator.invitation")} onClose={() => setShowsQr(false)}>
          <div class="operator-qr">
            <Qr link={url} alt={t("operator.qr")} />
          </div>
        </Dialog>
      )}
    </>
  );
}
