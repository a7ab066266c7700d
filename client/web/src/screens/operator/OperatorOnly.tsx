import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { isUninvited } from "../../browser/invitation";
import { address, navigate } from "../../browser/router";
import { DeadEnd } from "../../ui/DeadEnd";
import { Missing } from "../../ui/sections";
import type { OperatorDevice } from "../../wire/api";
import { api } from "../../wire/http";
import { operatorDevice } from "../../wire/me";
import { isRefusal, Refused } from "../../wire/refused";
import { t } from "../../words/wording";

/** Shows its children on an operator's device. A link's secret after the `#` makes this one. */
export function OperatorOnly({ children }: { children: ComponentChildren }) {
  const secret = address.value.hash.slice(1);
  const [asked, setAsked] = useState<{ secret: string; fault?: unknown }>();
  const ask = (secret: string) =>
    thisDevice(secret).then(
      (device) => {
        operatorDevice.value = device.id;
        isUninvited.value = false;
        setAsked({ secret: "" });
      },
      (fault) => setAsked({ secret, fault }),
    );
  useLayoutEffect(() => {
    if (!secret) return;
    navigate(address.peek().pathname, { replace: true });
    ask(secret);
  }, [secret]);
  useLayoutEffect(() => void (secret || ask("")), []);

  const reason = asked?.fault instanceof Refused && asked.fault.reason;
  const isTurnedAway = reason === "bad_link" || reason === "not_operator";
  if (!asked || (asked.fault && !isTurnedAway)) {
    return <Missing fault={asked?.fault} reload={() => ask(asked?.secret ?? "")} />;
  }
  if (operatorDevice.value && !isTurnedAway) return <>{children}</>;
  return (
    <DeadEnd
      title={t(reason === "bad_link" ? "operator.link_spent" : "operator.closed")}
      text={t("operator.closed_note")}
    >
      <code class="exact">kabal admin operator</code>
    </DeadEnd>
  );
}

/** A device that is the operator's already leaves the link for another. */
async function thisDevice(secret: string): Promise<OperatorDevice> {
  try {
    return await api("/api/operator");
  } catch (fault) {
    if (!isRefusal(fault, "not_operator")) throw fault;
    operatorDevice.value = null;
    if (!secret) throw fault;
    return api("/api/operator/devices", "POST", { secret });
  }
}
