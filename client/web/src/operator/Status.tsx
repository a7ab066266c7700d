import type { ServerStatus } from "../wire/api";
import { activeLanguage, t } from "../wording";
import { FactsSection } from "./facts";

export function Status() {
  return (
    <FactsSection<ServerStatus> title={t("operator.status")} path="status">
      {(status) => (
        <dl class="operator-facts">
          {rowsOf(status).map(([name, value]) => (
            <div key={name}>
              <dt class="soft">{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
    </FactsSection>
  );
}

function rowsOf({ version, nodes, store }: ServerStatus): [name: string, value: string][] {
  const figure = (count: number) =>
    count.toLocaleString(activeLanguage.value, { maximumFractionDigits: 1 });
  return [
    [t("operator.version"), version],
    [t("operator.nodes"), figure(nodes)],
    [t("operator.store"), t(store.embedded ? "operator.embedded" : "operator.outside")],
    [t("operator.answers_in"), `${figure(store.answers_in_ms)} ms`],
    [t("operator.memory"), `${figure(store.bytes_used / 1e6)} MB`],
  ];
}
