/** Installing the page: the one offer, and its place in the settings. */

import "./install.css";
import { useEffect, useState } from "preact/hooks";
import { install, wayToInstall } from "../browser/install";
import { deviceRemembers } from "../browser/storage";
import { t } from "../words/wording";
import { Button } from "./Button";

/** Long enough to tell a return from the same evening. */
const COMING_BACK_MS = 12 * 60 * 60 * 1000;

/** When this browser first came, until the offer has been made. */
const firstVisit = deviceRemembers<number | "offered" | null>("install-offer", null);
firstVisit.value ??= Date.now();

/** For someone who has come back. It is never shown again, whatever they answer. */
export function InstallOffer() {
  const [isOpen, setOpen] = useState(() => {
    const first = firstVisit.peek();
    return typeof first === "number" && Date.now() - first > COMING_BACK_MS;
  });
  const way = isOpen && wayToInstall();
  useEffect(() => {
    if (way) firstVisit.value = "offered";
  }, [way]);
  if (!way) return null;
  return (
    <aside class="install-offer" aria-label={t("access.install")}>
      <p>{t(`access.install_by_${way}`)}</p>
      {way === "prompt" && <Install />}
      <Button look="quiet" icon="close" label={t("newcomer.no")} onPress={() => setOpen(false)} />
    </aside>
  );
}

export function Install() {
  const way = wayToInstall();
  if (way === "share") return <p class="soft small">{t("access.install_by_share")}</p>;
  return (
    way && (
      <Button look="compact" onPress={install}>
        {t("access.install")}
      </Button>
    )
  );
}
