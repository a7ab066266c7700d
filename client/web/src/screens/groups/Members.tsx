import { useState } from "preact/hooks";
import { navigate } from "../../browser/router";
import { Button } from "../../ui/Button";
import { Confirm, Dialog } from "../../ui/Dialog";
import { isolated } from "../../ui/Name";
import { Section } from "../../ui/sections";
import { useShortList } from "../../ui/useShortList";
import type { GroupMember } from "../../wire/api";
import { api } from "../../wire/http";
import { isMe } from "../../wire/me";
import { t } from "../../words/wording";
import { Placing } from "../boards/Placing";
import type { GroupProps } from "./WithGroup";

/** Where the owner removes a member, or hands the group over to one. */
export function Members(props: GroupProps) {
  const byName = [...props.group.members].sort((a, b) => a.label.localeCompare(b.label));
  const { shown, more } = useShortList(byName, isMe);
  const [chosen, choose] = useState<GroupMember | null>(null);
  return (
    <Section title={t("groups.members", { count: byName.length })}>
      <ul class="placings standings group-people">
        {shown.map((who) => (
          <Placing key={who.player} who={who} score="" note={isMe(who) ? t("groups.owner") : ""}>
            {!isMe(who) && (
              <Button
                look="quiet"
                icon="more"
                label={t("room.options_for", { name: isolated(who.label) })}
                onPress={() => choose(who)}
              />
            )}
          </Placing>
        ))}
      </ul>
      {more}
      {chosen && <Choices {...props} who={chosen} onClose={() => choose(null)} />}
    </Section>
  );
}

function Choices(props: GroupProps & { who: GroupMember; onClose(): void }) {
  const { group, path, onChange, who, onClose } = props;
  const [asked, ask] = useState<"remove" | "hand_over" | null>(null);
  const name = isolated(who.label);
  const actions = {
    remove: () => api(`${path}/members/${who.player}`, "DELETE").then(onChange),
    hand_over: () =>
      api(`${path}/owner`, "POST", { player: who.player }).then(() => navigate(`/g/${group.id}`)),
  };
  return asked ? (
    <Confirm
      title={t(`groups.${asked}_question`)}
      text={t(`groups.${asked}_note`, { name })}
      yes={t(`groups.${asked}`)}
      onYes={actions[asked]}
      onClose={onClose}
    />
  ) : (
    <Dialog title={name} onClose={onClose}>
      <Button onPress={() => ask("hand_over")}>{t("groups.hand_over")}</Button>
      <Button look="danger" onPress={() => ask("remove")}>
        {t("groups.remove")}
      </Button>
    </Dialog>
  );
}
