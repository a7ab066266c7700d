import { useState } from "preact/hooks";
import { Placing } from "../boards/Placing";
import { Button } from "../frame/Button";
import { Confirm } from "../frame/Dialog";
import { isolated } from "../frame/Name";
import { Section } from "../frame/sections";
import { useShortList } from "../frame/useShortList";
import { dotted } from "../runWords";
import { isMe } from "../session/state";
import type { GroupMember, GroupPage } from "../wire/api";
import { api } from "../wire/http";
import { t } from "../wording";

interface Props {
  group: GroupPage;
  path: string;
  onChange(): void;
}

/** The weekly table. It lists every member, so it is also where the owner removes one. */
export function Week({ group, path, onChange }: Props) {
  const { shown, more } = useShortList(group.members, isMe);
  const [unwanted, setUnwanted] = useState<GroupMember | null>(null);
  return (
    <Section title={t("groups.week")}>
      <ol class="placings standings">
        {shown.map((member) => (
          <Placing
            key={member.player}
            who={member}
            place={member.points ? member.rank : null}
            score={t("room.points", { count: member.points })}
            note={dotted(
              member.races && t("groups.races", { count: member.races }),
              member.wins && t("boards.win_count", { count: member.wins }),
              member.dailies && t("groups.dailies", { count: member.dailies }),
              member.player === group.owner && t("groups.owner"),
            )}
          >
            {group.is_owner && (
              <Button
                look={isMe(member) ? "quiet absent" : "quiet"}
                icon="close"
                label={t("room.remove", { name: isolated(member.label) })}
                onPress={() => setUnwanted(member)}
              />
            )}
          </Placing>
        ))}
      </ol>
      {more}
      <p class="soft small">{t("groups.week_note")}</p>
      {unwanted && (
        <Confirm
          title={t("groups.remove_question")}
          text={t("groups.remove_note", { name: isolated(unwanted.label) })}
          yes={t("groups.remove")}
          onYes={() => api(`${path}/members/${unwanted.player}`, "DELETE").then(onChange)}
          onClose={() => setUnwanted(null)}
        />
      )}
    </Section>
  );
}
