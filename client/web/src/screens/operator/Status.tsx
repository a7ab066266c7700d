import { type Fact, Facts } from "../../ui/sections";
import type { ServerStatus } from "../../wire/api";
import { t } from "../../words/wording";
import { FactsSection, figure, megabytes } from "./facts";

export function Status() {
  return (
    <FactsSection<ServerStatus> title={t("operator.status")} path="status">
      {(status) => <Facts facts={factsOf(status)} />}
    </FactsSection>
  );
}

function factsOf({ version, nodes, store, timezone }: ServerStatus): Fact[] {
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
