import { Section } from "../../ui/sections";
import type { GroupPage } from "../../wire/api";
import { t } from "../../words/wording";
import { closing, titleOf } from "./words";

export function OpenChallenges({ group: { challenges } }: { group: GroupPage }) {
  return (
    <Section title={t("challenges.title")}>
      <ol class="link-rows">
        {challenges.map((challenge) => (
          <li key={challenge.id}>
            <a href={`/c/${challenge.id}`}>
              <b>{titleOf(challenge)}</b>
              <b>
                {challenge.own === "running" && t("home.back_to_game")}
                {challenge.own === "none" && !challenge.closed && t("challenges.play")}
              </b>
              <span class="soft">
                {challenge.tries > 0 && `${t("challenges.tries", { count: challenge.tries })} · `}
                {closing(challenge)}
              </span>
            </a>
          </li>
        ))}
      </ol>
    </Section>
  );
}
