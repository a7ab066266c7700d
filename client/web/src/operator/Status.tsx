import type { ServerStatus } from "../wire/api";
import { t } from "../wording";
import { FactsSection, figure, megabytes } from "./facts";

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

function rowsOf({
  version,
  nodes,
  store,
  timezone,
}: ServerStatus): [name: string, value: string][] {
  return [
    [t("operator.version"), version],
    [t("operator.nodes"), figure(nodes)],
    [t("operator.store"), t(store.embedded ? "operator.embedded" : "operator.outside")],
    [t("operator.answers_in"), `${figure(store.answers_in_ms)} ms`],
    [t("operator.memory"), megabytes(store.bytes_used)],
    [t("operator.health"), t(store.problems.length ? "operator.problems" : "operator.healthy")],
    [t("operator.timezone"), timezone],
  ];
}
