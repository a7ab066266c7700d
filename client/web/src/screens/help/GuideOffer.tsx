import "./guide-offer.css";
import { useEffect } from "preact/hooks";
import { closeOffer, isOffered } from "../../session/newcomer";
import { Button } from "../../ui/Button";
import type { Stats } from "../../wire/api";
import { useApi } from "../../wire/http";
import { me } from "../../wire/me";
import { t } from "../../words/wording";

export function GuideOffer() {
  const offered = isOffered.value;
  // They may have played on another device since they gave their name on this one.
  const player = offered && me.value?.player;
  const { reply: stats } = useApi<Stats>(player ? `/api/players/${player}/stats` : null);
  useEffect(() => {
    if (stats?.played) closeOffer();
  }, [stats]);
  if (!offered) return null;
  return (
    <aside class="guide-offer" aria-label={t("newcomer.learn")}>
      <p>{t("newcomer.offer")}</p>
      <Button look="compact" href="/learn">
        {t("newcomer.yes")}
      </Button>
      <Button look="quiet" icon="close" label={t("newcomer.no")} onPress={closeOffer} />
    </aside>
  );
}
