import { useState } from "preact/hooks";
import { dotted } from "../../game/runWords";
import { Button } from "../../ui/Button";
import { copy } from "../../ui/copy";
import { ConfirmButton, Dialog } from "../../ui/Dialog";
import { Qr } from "../../ui/Qr";
import type { OperatorDevice, OperatorDevices, OperatorLink } from "../../wire/api";
import { operatorDevice } from "../../wire/me";
import { t } from "../../words/wording";
import { act, FactsSection, moment } from "./facts";

export function Devices() {
  const [link, setLink] = useState<OperatorLink | null>(null);
  const add = async () => setLink(await act<OperatorLink>("links", "POST"));
  return (
    <FactsSection<OperatorDevices> title={t("operator.devices")} path="devices">
      {({ devices, unused_links }) => (
        <>
          <ul class="operator-rows">
            {devices.map((device) => (
              <Device key={device.id} {...device} />
            ))}
            {unused_links > 0 && (
              <li>
                <div>{t("operator.unused_links", { count: unused_links })}</div>
                <Button look="compact" onPress={() => act("links", "DELETE")}>
                  {t("operator.revoke")}
                </Button>
              </li>
            )}
          </ul>
          <Button icon="add" onPress={add}>
            {t("operator.add_device")}
          </Button>
          {link && (
            <Dialog title={t("operator.add_device")} onClose={() => setLink(null)}>
              <p>{t("operator.link_note", { minutes: link.minutes })}</p>
              <div class="operator-qr">
                <Qr link={link.url} alt={t("operator.qr")} />
              </div>
              <code class="exact">{link.url}</code>
              <Button look="primary" icon="copy" onPress={() => copy(link.url)}>
                {t("room.copy_link")}
              </Button>
            </Dialog>
          )}
        </>
      )}
    </FactsSection>
  );
}

function Device({ id, system, since }: OperatorDevice) {
  const device = id === operatorDevice.value ? t("operator.this_device") : dotted(system, id);
  return (
    <li>
      <div>
        <b>{device}</b>
        <span class="soft">{t("operator.since", { when: moment(since) })}</span>
      </div>
      <ConfirmButton
        look="compact"
        label={t("operator.remove_of", { device })}
        title={t("operator.remove_of", { device })}
        text={t("operator.remove_note")}
        yes={t("operator.remove")}
        onYes={() => act(`devices/${id}`, "DELETE")}
      />
    </li>
  );
}
