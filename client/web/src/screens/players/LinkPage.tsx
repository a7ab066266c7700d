import { useLayoutEffect, useState } from "preact/hooks";
import { address, navigate } from "../../browser/router";
import { Button } from "../../ui/Button";
import { DeadEnd } from "../../ui/DeadEnd";
import { Named } from "../../ui/Name";
import { Page } from "../../ui/Page";
import { Rose } from "../../ui/Rose";
import { me } from "../../wire/me";
import { explain } from "../../wire/refused";
import { isFinal } from "../../wire/useLive";
import { t } from "../../words/wording";
import { redeem } from "../ways-back/signIn";
import WaysBack from "../ways-back/WaysBack";

/**
 * Opens a personal link or a code's. Its secret leaves the address bar and the tab's history at once,
 * but only a press uses it, since a mail scanner loads pages and runs their scripts.
 */
export default function LinkPage() {
  const inAddress = address.value.hash.slice(1);
  const [secret, setSecret] = useState(inAddress);
  const [fault, setFault] = useState<unknown>(null);
  useLayoutEffect(() => {
    if (!inAddress) return;
    setSecret(inAddress);
    setFault(null);
    navigate("/link", { replace: true });
  }, [inAddress]);
  const use = () => redeem(secret).then(goHome, setFault);

  if (!secret) return <WaysBackPage />;
  if (fault) {
    return (
      <DeadEnd title={t("players.link_failed")} text={explain(fault)}>
        {isFinal(fault) ? (
          <Button look="primary large" onPress={() => setSecret("")}>
            {t("back.title")}
          </Button>
        ) : (
          <Button look="primary large" onPress={use}>
            {t("room.try_again")}
          </Button>
        )}
      </DeadEnd>
    );
  }
  if (!me.value) {
    return (
      <DeadEnd title={t("back.title")} text={t("back.link_opened")}>
        <Button look="primary large" onPress={use}>
          {t("back.go")}
        </Button>
      </DeadEnd>
    );
  }
  return (
    <Page title={t("players.link")} narrow>
      <Rose />
      <h1>{t("players.replace_question")}</h1>
      <p class="soft">
        <Named text={t("players.replace_note")} label={me.value.name} />
      </p>
      <Button look="primary large" onPress={use}>
        {t("players.replace_yes")}
      </Button>
      <Button look="quiet" href="/me">
        {t("players.replace_no")}
      </Button>
    </Page>
  );
}

/** With no secret, the page offers every way back. */
function WaysBackPage() {
  return (
    <Page title={t("back.title")} narrow>
      <h1>{t("back.title")}</h1>
      {me.value && (
        <p>
          <Named text={t("back.replace_note")} label={me.value.name} />
        </p>
      )}
      <WaysBack onBack={goHome} />
    </Page>
  );
}

function goHome(): void {
  navigate("/", { replace: true });
}
