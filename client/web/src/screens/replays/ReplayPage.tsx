import "./replays.css";
import { useMemo } from "preact/hooks";
import { address, navigate } from "../../browser/router";
import { isParty, leadersAndMe } from "../../game/party";
import { circumstances, counts, dotted, kindInWords, score } from "../../game/runWords";
import { Button } from "../../ui/Button";
import { share } from "../../ui/copy";
import { Fold } from "../../ui/Fold";
import { isolated } from "../../ui/Name";
import { Page } from "../../ui/Page";
import { Download, Missing, Section } from "../../ui/sections";
import { useShortList } from "../../ui/useShortList";
import type { ChallengePage, EndedRace, RecordedResult } from "../../wire/api";
import { useApi } from "../../wire/http";
import { isMe, operatorDevice } from "../../wire/me";
import { useLinkTo } from "../../wire/useLinkTo";
import { date } from "../../words/format";
import { t } from "../../words/wording";
import { Placing } from "../boards/Placing";
import { ChallengeButton } from "../challenges/ChallengeButton";
import { PractiseButton } from "../challenges/PractiseButton";
import { RulesSummary } from "../room/lobby/Setup";
import { Progress } from "./Progress";
import { Playback } from "./playback";
import { Secret } from "./Secret";
import { Viewer } from "./Viewer";

const SHORTEST_MS = 1000;

export default function ReplayPage({ id }: { id: string }) {
  const { reply, ...asking } = useApi<EndedRace>(`/api/races/${id}`);
  const race = useMemo(() => reply && inSight(reply), [reply]);
  if (!race) return <Missing {...asking} />;
  return (
    <Page title={t("replays.title")}>
      <header class="replay-heading">
        <h1>{t("replays.title")}</h1>
        <p class="soft">
          {occasion(race)}
          {race.match && (
            <>
              {" · "}
              <a href={`/matches/${race.match}`}>{t("matches.title")}</a>
            </>
          )}
          {race.challenge && (
            <>
              {" · "}
              <a href={`/c/${race.challenge}`}>{t("room.to_challenge")}</a>
            </>
          )}
        </p>
      </header>
      {race.deck ? (
        <Replay race={race} />
      ) : (
        <>
          <Secret day={race.day} onOpen={asking.reload} />
          <div class="columns">
            <Results race={race} isOpen={false} />
            <Proof race={race} isOpen={false} />
          </div>
        </>
      )}
      {operatorDevice.value && (
        <Button look="quiet danger" href={`/operator/races/${id}`}>
          {t("access.strike")}
        </Button>
      )}
    </Page>
  );
}

/** A party's replay has only the leading few and this player. */
function inSight(race: EndedRace): EndedRace {
  if (!isParty(race)) return race;
  return { ...race, results: leadersAndMe(race.results, isMe) };
}

/** What kind of race it was and when: "Daily deal · 3 May 2027". */
function occasion({ kind, rival, day, started_at }: EndedRace): string {
  return dotted(kindInWords(kind, rival), date(day ?? started_at));
}

function Replay({ race }: { race: EndedRace }) {
  // It ends with the last move, since a race may stand still for long before its deadline.
  const playback = useMemo(() => {
    const lastMoves = race.results.map(({ times_ms }) => times_ms?.at(-1) ?? 0);
    const at = Number(address.peek().searchParams.get("at")) || 0;
    return new Playback(Math.max(SHORTEST_MS, ...lastMoves), at);
  }, [race]);
  // Whoever has played a challenge sees its cards at once, but the deal is not theirs to pass on.
  const { reply } = useApi<ChallengePage>(race.challenge && `/api/challenges/${race.challenge}`);
  const isOpen = !race.challenge || Boolean(reply?.is_open);
  const shown = pair(placed(race), address.value.searchParams.getAll("seat"));
  const pick = (side: number, seat: number) => {
    const seats = shown.map((result) => result.seat);
    if (seats.includes(seat)) seats.reverse();
    seats[side] = seat;
    navigate(`?seat=${seats.join("&seat=")}`, { replace: true });
  };
  return (
    <>
      <Viewer race={race} playback={playback} shown={shown} onPick={pick} />
      <p class="keys-note soft small">{t("replays.keys")}</p>
      <div class="columns">
        <Results race={race} isOpen={isOpen} />
        <div class="stack">
          <Progress race={race} playback={playback} shown={shown} />
          <Proof race={race} isOpen={isOpen} />
        </div>
      </div>
    </>
  );
}

/** A struck result comes last with no place, and the others move up. */
function placed({ results }: EndedRace): RecordedResult[] {
  const struck = results.filter((result) => result.struck);
  const without = (place: number) =>
    place - struck.filter((it) => it.place && it.place < place).length;
  return [
    ...results.flatMap((it) => (it.struck ? [] : { ...it, place: it.place && without(it.place) })),
    ...struck.map((it) => ({ ...it, place: null })),
  ];
}

/** The seats that the link names, or else the winner beside this player or the runner-up. */
function pair(results: RecordedResult[], seats: string[]): RecordedResult[] {
  const named = seats.flatMap((seat) => results.filter((result) => String(result.seat) === seat));
  const wanted = [...named, ...results.slice(0, 1), ...results.filter(isMe), ...results];
  return [...new Set(wanted)].slice(0, 2);
}

const hasGhost = ({ kind, name, place }: RecordedResult) => kind === "person" && name && place;

interface Props {
  race: EndedRace;
  /** Whether anyone may play the deal now, by its seed or against a ghost. */
  isOpen: boolean;
}

function Results({ race, isOpen }: Props) {
  const { shown, more } = useShortList(placed(race), isMe);
  const linkTo = useLinkTo();
  const opens = [...race.results].sort((a, b) => a.seat - b.seat).map(({ opens_ms }) => opens_ms);
  return (
    <Section title={t("room.results")}>
      <RulesSummary race={race} />
      <ol class="placings standings">
        {shown.map((result) => (
          <Placing
            key={result.seat}
            who={result}
            isMadeUp={race.made_up.includes(result.player)}
            place={race.results.length > 1 ? result.place : undefined}
            score={score(result)}
            note={dotted(
              result.struck && t("players.struck"),
              ...counts(result),
              ...(isParty(race) ? [] : circumstances(result, race.results, opens)),
            )}
          >
            {race.deck && (
              <>
                <Button
                  look="quiet"
                  icon="review"
                  label={t("replays.review_of", { name: isolated(result.label) })}
                  href={`/races/${race.id}/review/${result.seat}`}
                />
                {isOpen && race.has_ghosts && (
                  <Button
                    look={hasGhost(result) ? "quiet" : "quiet absent"}
                    icon="ghost"
                    label={t("replays.race_ghost", { name: isolated(result.label) })}
                    href={`/ghost/${race.id}/${result.seat}`}
                  />
                )}
              </>
            )}
          </Placing>
        ))}
      </ol>
      {more}
      <div class="row even wide">
        {race.challenge ? (
          <PractiseButton challenge={race.challenge} />
        ) : (
          race.results.some(isMe) && <ChallengeButton look="primary" />
        )}
        <Button icon="share" onPress={() => share(linkTo(`/races/${race.id}`))}>
          {t("room.share")}
        </Button>
      </div>
    </Section>
  );
}

function Proof({ race: { id, deck, seed, commitment }, isOpen }: Props) {
  const file = `kabal-${id}.json`;
  const facts = [
    [t("replays.commitment"), commitment],
    [t("room.deal_seed"), isOpen ? seed : t("replays.seed_secret")],
    [t("replays.check_with"), deck && `kabal verify ${file}`],
  ];
  return (
    <section class="panel">
      <Fold title={t("replays.fair")}>
        <p class="soft small">
          {t(deck && !seed ? "replays.fair_note_deck" : "replays.fair_note")}
        </p>
        <dl class="proof">
          {facts.map(
            ([name, value]) =>
              value && (
                <div key={name}>
                  <dt class="caption">{name}</dt>
                  <dd class="exact">{value}</dd>
                </div>
              ),
          )}
        </dl>
        {deck && <Download href={`/api/races/${id}`} file={file} text={t("replays.download")} />}
      </Fold>
    </section>
  );
}
