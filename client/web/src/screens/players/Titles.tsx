import { dotted } from "../../game/runWords";
import { Icon, type IconName } from "../../ui/Icon";
import { isolated } from "../../ui/Name";
import { Section } from "../../ui/sections";
import { useShortList } from "../../ui/useShortList";
import type { Badge, Title } from "../../wire/api";
import { daysInWords, monthInWords } from "../../words/days";
import { capitalised } from "../../words/format";
import { t } from "../../words/wording";
import "./titles.css";

/** The seasons that a player has won. */
export function Titles({ titles }: { titles: Title[] }) {
  const rows = titles.map(({ season, group, first_day, last_day }) => ({
    name: season,
    note: dotted(isolated(group), daysInWords(first_day, last_day)),
  }));
  return <Honours title={t("seasons.titles")} icon="crown" rows={rows} />;
}

/** The months in which a player has won every daily deal. */
export function Badges({ badges }: { badges: Badge[] }) {
  const rows = badges.map(({ month, won_later: count }) => ({
    name: capitalised(monthInWords(`${month}-01`)),
    note: t(count ? "daily.badge_later" : "daily.badge_on_the_day", { count }),
  }));
  return <Honours icon="badge" title={t("daily.badges")} rows={rows} />;
}

interface Props {
  title: string;
  icon: IconName;
  rows: { name: string; note: string }[];
}

function Honours({ title, icon, rows }: Props) {
  const { shown, more } = useShortList(rows, () => false);
  if (!rows.length) return null;
  return (
    <Section title={title}>
      <ol class="titles stack">
        {shown.map(({ name, note }, n) => (
          <li key={n}>
            <Icon name={icon} />
            <b>
              <bdi>{name}</bdi>
            </b>
            <span class="soft small">{note}</span>
          </li>
        ))}
      </ol>
      {more}
    </Section>
  );
}
