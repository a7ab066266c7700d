import { useState } from "preact/hooks";
import { dotted } from "../../game/runWords";
import { Button } from "../../ui/Button";
import { isolated } from "../../ui/Name";
import type { Action, Actions } from "../../wire/api";
import { operatorDevice } from "../../wire/me";
import { t, tOr } from "../../words/wording";
import { FactsSection, moment } from "./facts";

const AT_FIRST = 5;
const MOST = 10_000;

export function ActionLog() {
  const [limit, setLimit] = useState(AT_FIRST);
  return (
    <FactsSection<Actions> title={t("operator.log")} path={`actions?limit=${limit}`}>
      {({ actions, total }) => (
        <>
          <ol class="operator-rows">
            {actions.map((action, n) => (
              <Row key={total - n} {...action} />
            ))}
          </ol>
          {limit < total && (
            <Button look="quiet compact" onPress={() => setLimit(Math.min(limit * 5, MOST))}>
              {t("players.more")}
            </Button>
          )}
        </>
      )}
    </FactsSection>
  );
}

function Row({ at, by, action, names, race, device }: Action) {
  const values = {
    name: (action === "merge" ? names.slice(0, 1) : names).map(isolated).join(", "),
    device: device ?? "",
  };
  const who = by === operatorDevice.value ? t("operator.this_device") : by || "kabal admin";
  const face = (
    <>
      <span>{tOr(`operator.did_${action}`, action, values)}</span>
      <span class="soft">{dotted(moment(at), who)}</span>
    </>
  );
  return <li>{race ? <a href={`/operator/races/${race}`}>{face}</a> : <div>{face}</div>}</li>;
}
