import { creditInWords, dotted, score } from "../../game/runWords";
import { Button } from "../../ui/Button";
import { isolated } from "../../ui/Name";
import { Folded, Section } from "../../ui/sections";
import { useShortList } from "../../ui/useShortList";
import type { ChallengePage, ChallengeStanding, Person } from "../../wire/api";
import { isMe } from "../../wire/me";
import { raceTime } from "../../words/format";
import { t } from "../../words/wording";
import { Placing } from "../boards/Placing";

const MOST_NAMED = 5;

type Props = { challenge: ChallengePage };

/** Every try has a row, so that anyone who only came to look at the cards shows. */
export function Standings({ challenge }: Props) {
  const { standings, running, may_see, closed } = challenge;
  const awaited = closed ? [] : challenge.awaited.filter((who) => !isMe(who));
  const { shown, more } = useShortList(standings, isMe);
  return (
    <Section title={t("room.standings")}>
      {standings.length || running.length ? (
        <ol class="placings standings">
          {shown.map((row) => (
            <Placing key={row.race} who={row} place={row.rank} score={score(row)} note={note(row)}>
              {may_see && (
                <Button
                  look="quiet"
                  icon="play"
                  label={t("challenges.watch", { name: isolated(row.label) })}
                  href={`/races/${row.race}`}
                />
              )}
            </Placing>
          ))}
          {running.map((who) => (
            <Placing key={who.player} who={who} place={null} score={t("challenges.playing")} />
          ))}
        </ol>
      ) : (
        <p class="soft">{t(closed ? "challenges.nobody_played" : "challenges.nobody_yet")}</p>
      )}
      {more}
      {awaited.length > 0 && (
        <p class="soft">{t("challenges.awaited", { names: names(awaited) })}</p>
      )}
    </Section>
  );
}

function note({ struck, won, time_ms, credit_ms }: ChallengeStanding): string {
  return dotted(
    struck && t("players.struck"),
    !won && time_ms !== null && t("room.reached_at", { time: raceTime(time_ms) }),
    creditInWords(credit_ms),
  );
}

function names(people: Person[]): string {
  const named = people.slice(0, MOST_NAMED).map(({ label }) => isolated(label));
  const count = people.length - named.length;
  return count ? t("challenges.and_more", { names: named.join(", "), count }) : named.join(", ");
}

export function RunningScores({ challenge: { scores, standings } }: Props) {
  const rivals = standings.flatMap(({ player, label }) => {
    const met = label && scores.find((it) => it.player === player);
    return met ? { ...met, name: isolated(label) } : [];
  });
  const { shown, more } = useShortList(rivals, () => false, MOST_NAMED);
  if (!rivals.length) return null;
  return (
    <Folded>
      <Section title={t("challenges.scores")}>
        <ul class="running-scores figure">
          {shown.map((rival) => (
            <li key={rival.player}>{t("challenges.score", rival)}</li>
          ))}
        </ul>
        {more}
        <p class="soft small">{t("challenges.scores_note")}</p>
      </Section>
    </Folded>
  );
}
