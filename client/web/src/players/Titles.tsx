import "./titles.css";
import { daysInWords } from "../days";
import { Icon } from "../frame/Icon";
import { isolated } from "../frame/Name";
import { Section } from "../frame/sections";
import { useShortList } from "../frame/useShortList";
import { dotted } from "../runWords";
import type { Title } from "../wire/api";
import { t } from "../wording";

/** The seasons that a player has won, if there are any. */
export function Titles({ titles }: { titles: Title[] }) {
  const { shown, more } = useShortList(titles, () => false);
  if (!titles.length) return null;
  return (
    <Section title={t("seasons.titles")}>
      <ol class="titles stack">
        {shown.map(({ season, group, first_day, last_day }, n) => (
          <li key={n}>
            <Icon name="crown" />
            <b>
              <bdi>{season}</bdi>
            </b>
            <span class="soft small">
              {dotted(isolated(group), daysInWords(first_day, last_day))}
            </span>
          </li>
        ))}
      </ol>
      {more}
    </Section>
  );
}
