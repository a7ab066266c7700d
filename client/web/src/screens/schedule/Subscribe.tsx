import { useEffect, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { copy } from "../../ui/copy";
import { Dialog } from "../../ui/Dialog";
import { Fold } from "../../ui/Fold";
import { notify } from "../../ui/notices";
import type { CalendarAddress } from "../../wire/api";
import { api } from "../../wire/http";
import { explain } from "../../wire/refused";
import { t } from "../../words/wording";

/** This member's own address for the group's calendar. */
export function Subscribe({ path, onClose }: { path: string; onClose(): void }) {
  const [url, setUrl] = useState("");
  const [fault, setFault] = useState("");
  const fetchAddress = async (method: string) =>
    setUrl((await api<CalendarAddress>(`${path}/calendar`, method)).url);
  useEffect(() => {
    fetchAddress("POST").catch((refusal) => setFault(explain(refusal)));
  }, []);
  const replace = () => fetchAddress("DELETE").then(() => notify(t("schedule.replaced")));
  return (
    <Dialog title={t("schedule.subscribe")} onClose={onClose}>
      <p role={fault ? "alert" : undefined}>{fault || t("schedule.subscribe_how")}</p>
      {url && (
        <>
          <Button look="primary large" href={url.replace(/^https?/, "webcal")}>
            {t("schedule.open_calendar")}
          </Button>
          <label class="field">
            {t("schedule.address")}
            <input readOnly value={url} onFocus={(event) => event.currentTarget.select()} />
          </label>
          <Button icon="copy" onPress={() => copy(url)}>
            {t("schedule.copy")}
          </Button>
          <Fold title={t("schedule.leaked")}>
            <Button onPress={replace}>{t("schedule.replace")}</Button>
          </Fold>
        </>
      )}
    </Dialog>
  );
}
