/** Being told of news while the page is closed: the offer, and the switch in the settings. */

import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { language } from "../browser/preferences";
import { endPush, pushLanguage, pushSubscription } from "../browser/push";
import { startWorker } from "../browser/worker";
import type { PushState } from "../wire/api";
import { api } from "../wire/http";
import { me } from "../wire/me";
import { useAddressLasts } from "../wire/useLinkTo";
import { t } from "../words/wording";
import { Button } from "./Button";
import { Switch } from "./Choice";
import { notify, notifyFault } from "./notices";

const PATH = "/api/me/push";
/** Null until it is known. */
const isOn = signal<boolean | null>(null);

export function PushOffer() {
  const isPossible = usePush();
  if (!isPossible) return null;
  if (!isSecureContext) return <p class="soft small">{t("push.needs_https")}</p>;
  if (!("PushManager" in window)) {
    // Only an iPhone and an iPad have this, and it is false until the page is installed.
    const needsInstalling = "standalone" in navigator && !navigator.standalone;
    return needsInstalling ? <p class="soft small">{t("push.install")}</p> : null;
  }
  return isOn.value ? null : (
    <Button look="compact" icon="bell" onPress={turnOn}>
      {t("push.offer")}
    </Button>
  );
}

export default function PushSwitch() {
  const [wanted, setWanted] = useState<boolean | null>(null);
  const change = (on: boolean) => {
    setWanted(on);
    if (wanted !== null) return; // The first of two quick taps counts.
    (on ? turnOn() : turnOff()).catch(notifyFault).finally(() => setWanted(null));
  };
  return usePush() ? (
    <Switch label={t("push.offer")} on={wanted ?? Boolean(isOn.value)} onChange={change} />
  ) : null;
}

/** Whether there is anything to show. It also keeps the pushes in the page's language. */
function usePush(): boolean {
  const [token, lasts] = [me.value?.token, useAddressLasts()];
  useEffect(() => {
    if (token) catchUp().catch(notifyFault);
  }, [token, language.value]);
  return Boolean(token) && lasts && isOn.value !== null;
}

/** Either side may have ended the subscription. */
async function catchUp(): Promise<void> {
  const made = await pushSubscription();
  const on = made && (await api<PushState>(PATH)).on;
  if (on && pushLanguage.peek() !== language.peek()) await send(made);
  isOn.value = Boolean(on);
}

async function turnOn(): Promise<void> {
  // Before anything is awaited, since an iPhone asks only in the moment of a tap.
  if ((await Notification.requestPermission()) !== "granted") return notify(t("push.blocked"));
  const { key } = await api<PushState>(PATH);
  pushLanguage.value = language.peek();
  const made = await subscribe(key).catch(() => null);
  if (!made) return notify(t("push.failed"));
  await send(made);
  isOn.value = true;
  notify(t("push.is_on"));
}

async function subscribe(applicationServerKey: string): Promise<PushSubscription> {
  const worker = await startWorker();
  // One that is left from before may be dead, or tied to another key.
  await (await worker.pushManager.getSubscription())?.unsubscribe();
  return worker.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

async function send(made: PushSubscription): Promise<void> {
  await api(PATH, "POST", { ...made.toJSON(), language: language.peek() });
  pushLanguage.value = language.peek();
}

async function turnOff(): Promise<void> {
  await endPush();
  isOn.value = false;
  await api(PATH, "DELETE");
}
