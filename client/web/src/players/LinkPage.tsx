import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../frame/Button";
import { DeadEnd } from "../frame/DeadEnd";
import { isolated, Named } from "../frame/Name";
import { notify } from "../frame/notices";
import { Page } from "../frame/Page";
import { Rose } from "../frame/Rose";
import { address, navigate } from "../router";
import { forgetRoom } from "../session/state";
import type { SignedIn } from "../wire/api";
import { api } from "../wire/http";
import { me } from "../wire/me";
import { explain } from "../wire/refused";
import { isFinal } from "../wire/useLive";
import { t } from "../wording";

/** Opens a personal link. Its secret leaves the address bar and the tab's history at once. */
export default function LinkPage() {
  const inAddress = address.value.hash.slice(1);
  const [secret, setSecret] = useState(inAddress);
  const [fault, setFault] = useState<unknown>(null);
  useLayoutEffect(() => {
    if (!inAddress) return;
    setSecret(inAddress);
    setFault(null);
    navigate("/link", { replace: true });
    if (!me.peek()) redeem(inAddress).catch(setFault);
  }, [inAddress]);
  const use = () => redeem(secret).catch(setFault);

  if (!secret) return <DeadEnd title={t("players.link_failed")} text={t("players.link_missing")} />;
  if (fault) {
    return (
      <DeadEnd title={t("players.link_failed")} text={explain(fault)}>
        {!isFinal(fault) && (
          <Button look="primary large" onPress={use}>
            {t("room.try_again")}
          </Button>
        )}
      </DeadEnd>
    );
  }
  if (!me.value) return <Page />;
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

async function redeem(secret: string): Promise<void> {
  const player = await api<SignedIn>("/api/link", "POST", { secret });
  if (player.player !== me.peek()?.player) forgetRoom();
  me.value = player;
  navigate("/", { replace: true });
  notify(t("players.welcome_back", { name: isolated(player.name) }));
}
