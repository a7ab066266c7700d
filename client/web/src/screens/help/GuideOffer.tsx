import "./guide-offer.css";
import { useEffect } from "preact/hooks";
import { closeOffer, isOffered } from "../../session/newcomer";
import { play } from "../../session/state";
import { Button } from "../../ui/Button";
import { t } from "../../words/wording";

/** Whoever went straight into a race has not been asked yet. */
let wasShown = false;
play.subscribe((dealt) => dealt && wasShown && closeOffer());

export function GuideOffer() {
  const offered = isOffered.value;
  useEffect(() => {
    wasShown ||= offered;
  }, [offered]);
  if (!offered) return null;
  return (
    <aside class="guide-offer" aria-label={t("newcomer.learn")}>
      <p>{t("newcomer.offer")}</p>
      <div class="row">
        <Button look="compact" href="/learn">
          {t("newcomer.yes")}
        </Button>
        <Button look="quiet compact" onPress={closeOffer}>
          {t("newcomer.no")}
        </Button>
      </div>
    </aside>
  );
}

/** Takes over when the offer has gone. */
export function GuideLink() {
  if (isOffered.value) return null;
  return (
    <Button look="quiet compact" href="/learn">
      {t("newcomer.learn")}
    </Button>
  );
}
