import { Icon } from "../../ui/Icon";
import type { HomeGroup } from "../../wire/api";
import { t } from "../../words/wording";
import { whenInWords } from "../schedule/words";

const MOST_SHOWN = 3;

export function Groups({ groups }: { groups: HomeGroup[] }) {
  const count = groups.length;
  return (
    <section class="today-groups panel" aria-label={t("home.your_groups")}>
      <h2>
        <Icon name="people" />
        {t("home.your_groups")}
      </h2>
      <ul class="link-rows">
        {groups.slice(0, MOST_SHOWN).map((group) => (
          <Row key={group.id} href={`/g/${group.id}`} text={group.name} note={matchOf(group)} />
        ))}
        {count > MOST_SHOWN && <Row href="/groups" text={t("home.all_groups", { count })} />}
        {!count && (
          <Row href="/groups" text={t("home.no_groups")} note={t("home.no_groups_note")} />
        )}
      </ul>
    </section>
  );
}

function matchOf({ is_match_on, next_match }: HomeGroup): string {
  if (is_match_on) return t("home.match_on");
  if (!next_match) return t("home.no_match");
  return t("home.next_match", { when: whenInWords(next_match.starts_at) });
}

function Row({ href, text, note }: { href: string; text: string; note?: string }) {
  return (
    <li>
      <a href={href}>
        <b>
          <bdi>{text}</bdi>
        </b>
        <Icon name="arrow" />
        <span class="soft">{note}</span>
      </a>
    </li>
  );
}
