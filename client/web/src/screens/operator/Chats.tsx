import { useState } from "preact/hooks";
import { dotted } from "../../game/runWords";
import { isolated } from "../../ui/Name";
import { Section } from "../../ui/sections";
import type { GroupChat, GroupChats } from "../../wire/api";
import { explain } from "../../wire/refused";
import { useAddressLasts } from "../../wire/useLinkTo";
import { t, tOr } from "../../words/wording";
import { ChatDialog } from "./ChatDialog";
import { useFacts } from "./facts";
import { useSearch } from "./useSearch";

export function Chats() {
  return useAddressLasts() ? <ChatList /> : null;
}

function ChatList() {
  const search = useSearch(t("chats.search"));
  const { facts, fault } = useFacts<GroupChats>(`groups?${search.query}`);
  const [chosen, setChosen] = useState<GroupChat | null>(null);
  const [isLong, setLong] = useState(false); // It stays so while a search shortens the list.
  if (!isLong && facts && facts.total > facts.groups.length) setLong(true);
  const none = t(search.name ? "chats.none_found" : "chats.no_groups");
  const note = fault ? explain(fault) : facts && (facts.total ? t("chats.note") : none);
  return (
    <Section title={t("chats.title")}>
      {isLong && search.field}
      <p class="soft small" aria-live="polite">
        {note ?? t("operator.loading")}
      </p>
      <ul class="operator-rows">
        {facts?.groups.map((group) => (
          <li key={group.group}>
            <button type="button" onClick={() => setChosen(group)}>
              <b>
                <bdi>{group.name}</bdi>
              </b>
              <span class="soft">{aboutGroup(group)}</span>
            </button>
          </li>
        ))}
      </ul>
      {facts && search.more(facts.total)}
      {chosen && (
        <ChatDialog
          group={chosen}
          // An answer that comes after the dialog was closed must not open it again.
          onChange={(next) => setChosen((open) => (open?.group === next.group ? next : open))}
          onClose={() => setChosen(null)}
        />
      )}
    </Section>
  );
}

function aboutGroup({ owner, members, chat }: GroupChat): string {
  return dotted(
    t("chats.owner", { name: isolated(owner) }),
    t("groups.members", { count: members }),
    chat ? tOr(`chats.service_${chat.service}`, chat.service) : t("chats.no_chat"),
    chat?.last && chat.last.outcome !== "sent" && t("chats.trouble"),
  );
}
