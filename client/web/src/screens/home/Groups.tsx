import { Icon } from "../../ui/Icon";
import type { HomeGroup } from "../../wire/api";
import { t } from "../../words/wording";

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
          <Row key={group.id} href={`/g/${group.id}`} text={group.name} />
        ))}
        {count > MOST_SHOWN && <Row href="/groups" text={t("home.all_groups", { count })} />}
        {!count && (
          <Row href="/groups" text={t("home.no_groups")} note={t("home.no_groups_note")} />
        )}
      </ul>
    </section>
  );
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
