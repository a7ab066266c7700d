import { later } from "../../browser/timeout";
import "./ways-back.css";
import "./words";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Qr } from "../../ui/Qr";
import { Section } from "../../ui/sections";
import type { ShortCode } from "../../wire/api";
import { api } from "../../wire/http";
import { t } from "../../words/wording";

/** On a device that is signed in: the code that signs another in. */
export function ShowCode({ onClose, children }: { onClose(): void; children: ComponentChildren }) {
  const [shown, setShown] = useState<ShortCode | null>(null);
  const close = () => {
    setShown(null);
    onClose();
  };
  useEffect(() => {
    if (!shown) return;
    return later(shown.minutes * 60_000, close);
  }, [shown]);
  return (
    <Section title={t("back.other_device")}>
      <p class="soft">{t("back.other_device_note")}</p>
      <Button onPress={() => api<ShortCode>("/api/me/code", "POST").then(setShown)}>
        {t("back.show_code")}
      </Button>
      <Button look="quiet compact" href="/link">
        {t("back.be_another")}
      </Button>
      {children}
      {shown && (
        <Dialog title={t("back.your_code")} onClose={close}>
          <div class="stack ways-back">
            <p class="ways-back-code" translate={false}>
              {shown.code}
            </p>
            <Qr link={shown.url} alt={t("back.qr")} />
            <p>{t("back.use_code")}</p>
            <p class="soft small">{t("back.code_lasts", { minutes: shown.minutes })}</p>
          </div>
        </Dialog>
      )}
    </Section>
  );
}
