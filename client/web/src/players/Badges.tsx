import "./titles.css";
import { Icon } from "../frame/Icon";
import { Section } from "../frame/sections";
import { useShortList } from "../frame/useShortList";
import type { Badge } from "../wire/api";
import { activeLanguage, t } from "../wording";

/** The months in which a player has won every daily deal, if there are any. */
export function Badges({ badges }: { badges: Badge[] }) {
  const { shown, more } = useShortList(badges, () => false);
  if (!badges.length) return null;
  return (
    <Section title={t("daily.badges")}>
      <ol class="titles badges stack">
        {shown.map(({ month, won_later: count }) => (
          <li key={month}>
            <Icon name="badge" />
            <b>{monthInWords(month)}</b>
            <span class="soft small">
              {t(count ? "daily.badge_later" : "daily.badge_on_the_day", { count })}
            </span>
          </li>
        ))}
      </ol>
      {more}
    </Section>
  );
}

function monthInWords(month: string): string {
  const parts = { month: "long", year: "numeric", timeZone: "UTC" } as const;
  return new Date(`${month}-01`).toLocaleDateString(activeLanguage.value, parts);
}
