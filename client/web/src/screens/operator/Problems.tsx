import { Section } from "../../ui/sections";
import type { ServerStatus } from "../../wire/api";
import { t, tOr } from "../../words/wording";
import { useFacts } from "./facts";

/** Nothing while all is well. */
export function Problems() {
  const problems = useFacts<ServerStatus>("status").facts?.store.problems ?? [];
  if (!problems.length) return null;
  return (
    <Section title={t("operator.problems")}>
      <ul class="operator-rows">
        {problems.map(({ code, detail, text }) => (
          <li key={code}>
            <div>
              <b>{tOr(`operator.problem_${code}`, text)}</b>
              <span>{tOr(`operator.remedy_${code}`, "")}</span>
              <span class="soft" lang="en">
                {detail}
              </span>
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}
