import { dotted } from "../../game/runWords";
import { Named } from "../../ui/Name";
import { Section } from "../../ui/sections";
import { useShortList } from "../../ui/useShortList";
import type { PastMatch } from "../../wire/api";
import { date, ordinal } from "../../words/format";
import { t } from "../../words/wording";

/** A player's or a group's ended matches, if there are any. */
export function PastMatches({ matches }: { matches: PastMatch[] }) {
  const { shown, more } = useShortList(matches, () => false);
  if (!matches.length) return null;
  return (
    <Section title={t("matches.past")}>
      <ol class="link-rows">
        {shown.map(({ id, champions, started_at, races, racers, own_rank }) => (
          <li key={id}>
            <a href={`/matches/${id}`}>
              <b>
                {champions.length > 1 ? (
                  t("matches.past_shared", { count: champions.length })
                ) : champions.length ? (
                  <Named text={t("matches.past_champion")} label={champions[0] ?? ""} />
                ) : (
                  t("matches.no_champion")
                )}
              </b>
              <span class="soft">
                {dotted(
                  date(started_at),
                  t("room.races", { count: races }),
                  own_rank !== null && t("daily.rank", { place: ordinal(own_rank), count: racers }),
                )}
              </span>
            </a>
          </li>
        ))}
      </ol>
      {more}
    </Section>
  );
}
