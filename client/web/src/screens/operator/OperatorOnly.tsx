import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { address, navigate } from "../../browser/router";
import { Button } from "../../ui/Button";
import { DeadEnd } from "../../ui/DeadEnd";
import { Missing } from "../../ui/sections";
import type { OperatorDevice } from "../../wire/api";
import { api, syncCookie, useApi } from "../../wire/http";
import { operatorDevice } from "../../wire/me";
import { isRefusal } from "../../wire/refused";
import { t } from "../../words/wording";

/** Shows its children on an operator's device. A link's secret after the `#` can make this one. */
export function OperatorOnly({ children }: { children: ComponentChildren }) {
  const { reply, fault, reload } = useApi<OperatorDevice>("/api/operator");
  const [isAsked, setAsked] = useState(false);
  useLayoutEffect(() => {
    if (!reply && !isRefusal(fault, "not_operator")) return;
    operatorDevice.value = reply?.id ?? null;
    setAsked(true);
  }, [reply, fault]);
  const secret = address.value.hash.slice(1);
  const isOperator = isAsked && operatorDevice.value;
  // A device that is the operator's already leaves the link for another.
  useLayoutEffect(() => {
    if (isOperator && secret) navigate(address.peek().pathname, { replace: true });
  }, [isOperator, secret]);

  if (!isAsked)
    return <Missing fault={!isRefusal(fault, "not_operator") && fault} reload={reload} />;
  return isOperator ? children : <Closed key={secret} secret={secret} />;
}

/** Only a press spends the link, since a mail scanner loads pages and runs their scripts. */
function Closed({ secret }: { secret: string }) {
  const [isSpent, setSpent] = useState(false);
  const redeem = async () => {
    try {
      const device = await api<OperatorDevice>("/api/operator/devices", "POST", { secret });
      await syncCookie();
      operatorDevice.value = device.id;
    } catch (fault) {
      if (!isRefusal(fault, "bad_link")) throw fault;
      setSpent(true);
    }
  };
  return secret && !isSpent ? (
    <DeadEnd title={t("access.operator")} text={t("operator.use_link_note")}>
      <Button look="primary large" onPress={redeem}>
        {t("operator.use_link")}
      </Button>
    </DeadEnd>
  ) : (
    <DeadEnd
      title={t(isSpent ? "operator.link_spent" : "operator.closed")}
      text={t("operator.closed_note")}
    >
      <code class="exact">kabal admin operator</code>
    </DeadEnd>
  );
}
