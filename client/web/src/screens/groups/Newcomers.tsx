import { Button } from "../../ui/Button";
import { isolated } from "../../ui/Name";
import { Section } from "../../ui/sections";
import { api } from "../../wire/http";
import { t } from "../../words/wording";
import { Placing } from "../boards/Placing";
import type { GroupProps } from "./WithGroup";

/** Only the owner is told who is waiting. */
export function Newcomers({ group: { waiting }, path, onChange }: GroupProps) {
  if (!waiting.length) return null;
  const answer = (player: string, method: string) => () =>
    api(`${path}/members/${player}`, method).then(onChange);
  return (
    <Section title={t("groups.newcomers")}>
      <ul class="placings standings group-people">
        {waiting.map((who) => (
          <Placing key={who.player} who={who} score="">
            <Button
              icon="check"
              label={t("groups.let_in", { name: isolated(who.label) })}
              onPress={answer(who.player, "POST")}
            />
            <Button
              look="quiet"
              icon="close"
              label={t("groups.turn_down", { name: isolated(who.label) })}
              onPress={answer(who.player, "DELETE")}
            />
          </Placing>
        ))}
      </ul>
    </Section>
  );
}
