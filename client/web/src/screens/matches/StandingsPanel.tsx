import type { ComponentChildren } from "preact";
import { isMe } from "../../session/state";
import { Section } from "../../ui/sections";
import { useShortList } from "../../ui/useShortList";
import type { MatchPage } from "../../wire/api";
import { t } from "../../words/wording";
import { Standings } from "./Standings";
import { progressInWords } from "./words";

/** The table on a phone or a desktop. */
export function StandingsPanel(props: { match: MatchPage; children?: ComponentChildren }) {
  const { match, children } = props;
  const { shown, more } = useShortList(match.standings, isMe);
  const isUnderWay = !match.ended && match.races.length > 0;
  return (
    <Section title={isUnderWay ? progressInWords(match) : t("room.standings")}>
      <Standings match={match} lines={shown} />
      {more}
      {!shown.length && <p class="soft small">{t("matches.no_results")}</p>}
      {children}
    </Section>
  );
}
