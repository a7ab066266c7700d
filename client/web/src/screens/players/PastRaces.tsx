import { useState } from "preact/hooks";
import { isParty } from "../../game/party";
import { dotted, kindInWords, score } from "../../game/runWords";
import { Button } from "../../ui/Button";
import { Named } from "../../ui/Name";
import { Section } from "../../ui/sections";
import type { PastRace, PastRaces as Races } from "../../wire/api";
import { api } from "../../wire/http";
import { modeOf } from "../../wire/modes";
import { date, ordinal } from "../../words/format";
import { t } from "../../words/wording";

const STEP = 5;

interface Props {
  latest: Races;
  /** Where older ones come from. */
  path: string;
  /** They are the reader's own. */
  isMine?: boolean;
}

export function PastRaces({ latest, path, isMine }: Props) {
  const [older, setOlder] = useState<PastRace[]>([]);
  const [count, setCount] = useState(STEP);
  // A race that ends meanwhile shifts the pages, so that two of them may hold the same one.
  const races = [...new Map([...latest.races, ...older].map((race) => [race.id, race])).values()];
  const showMore = async () => {
    const wanted = Math.min(count + 2 * STEP, latest.total);
    if (wanted > races.length) {
      setOlder([...races, ...(await api<Races>(`${path}?offset=${races.length}`)).races]);
    }
    setCount(wanted);
  };
  return (
    <Section title={t("players.past")} empty={!races.length && t("players.past_empty")}>
      <ol class="link-rows">
        {races.slice(0, count).map((race) => (
          <li key={race.id}>
            <a href={`/races/${race.id}`}>
              <b>
                <Headline race={race} iWon={isMine && race.own?.place === 1} />
              </b>
              <b class="figure">{headlinesScore(race)}</b>
              <span class="soft">{details(race)}</span>
            </a>
          </li>
        ))}
      </ol>
      {count < latest.total && (
        <Button look="quiet compact" onPress={showMore}>
          {t("players.more")}
        </Button>
      )}
    </Section>
  );
}

const namesWinner = ({ racers }: PastRace) => racers > 1;

function Headline({ race, iWon }: { race: PastRace; iWon?: boolean }) {
  const winners = race.winner_labels;
  const [winner] = winners;
  if (!namesWinner(race)) return kindInWords(race.kind, race.rival);
  if (winner === undefined) return t("room.no_winner");
  if (winners.length > 1) return t("room.tie", { count: winners.length });
  return iWon ? t("players.you_won") : <Named text={t("players.won_by")} label={winner} />;
}

/** The headline names the winner of a race of several, so the score beside it is the winner's. */
function headlinesScore(race: PastRace): string | null {
  const outcome = namesWinner(race) ? race.best : (race.own ?? race.best);
  return outcome && score(outcome);
}

function details(race: PastRace): string {
  const { kind, day, started_at, own, racers } = race;
  return dotted(
    date(day ?? started_at),
    namesWinner(race) && modeOf({ kind }).is_solo && kindInWords(kind, race.rival),
    race.struck && t(racers > 1 ? "players.has_struck" : "players.struck"),
    racers > 1 &&
      (own?.place && !isParty(race)
        ? t("daily.rank", { place: ordinal(own.place), count: racers })
        : t("daily.players", { count: racers })),
  );
}
