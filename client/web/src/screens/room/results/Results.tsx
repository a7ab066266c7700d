import "./results.css";
import { useEffect } from "preact/hooks";
import { announce } from "../../../browser/announce";
import { decidedByCredit } from "../../../game/runWords";
import { enterRoom, raceRival } from "../../../session/enterRoom";
import { makeChallenge } from "../../../session/makeChallenge";
import { followed, iAmHost, isMe } from "../../../session/state";
import { whyUncounted } from "../../../session/uncountedCards";
import { Button } from "../../../ui/Button";
import { Fold } from "../../../ui/Fold";
import { nameOf } from "../../../ui/Name";
import { Page } from "../../../ui/Page";
import { Rose } from "../../../ui/Rose";
import { whenNeeded } from "../../../ui/whenNeeded";
import type { EndedRace } from "../../../wire/api";
import { request } from "../../../wire/connection";
import { useApi } from "../../../wire/http";
import type { RaceState, Result, RoomState } from "../../../wire/messages";
import { modeOf } from "../../../wire/modes";
import { ordinal, raceTime } from "../../../words/format";
import { t, tOr } from "../../../words/wording";
import { ActionBar } from "../lobby/ActionBar";
import { Leave } from "../lobby/Leave";
import { isScheduled, MatchTable } from "../lobby/Match";
import { Members } from "../lobby/Members";
import { NextRace } from "../lobby/NextRace";
import { GroupLink } from "../lobby/RoomMenu";
import { RulesSummary, Setup } from "../lobby/Setup";
import { playOn } from "../race/PlayOn";
import { Placings } from "./Placings";
import { decidedByBonus, placed } from "./placed";
import { useMatch } from "./useMatch";

const Meaning = whenNeeded(() => import("./Meaning"));
const ShareDaily = whenNeeded(() => import("./DailyShare"));

interface Props {
  room: RoomState;
  race: RaceState;
}

export function Results({ room, race }: Props) {
  const table = useMatch(room);
  const results = placed(room, race, table);
  const mine = results.find(isMe);
  const { is_solo, is_configurable } = modeOf(room);
  const title = results.length ? headline(results) : t("room.results");
  const summary = [decidedByBonus(results), ...(mine ? outcome(mine, results) : [])].filter(
    Boolean,
  );
  const uncounted = whyUncounted(race.id);
  const decided = decidedByCredit(results);
  const spoken = [title, ...summary, decided, uncounted ?? ""]
    .filter(Boolean)
    .map((line) => line.replace(/[^.!]$/, "$&."))
    .join(" ");
  useEffect(() => announce(spoken), [spoken]);
  return (
    <Page title={t("room.results")}>
      {!room.match?.ended && (
        <header class="verdict panel felt">
          <Rose />
          <div>
            <h1>{title}</h1>
            <p class="figure">
              {summary.map((line) => (
                <span key={line}>{line}</span>
              ))}
            </p>
          </div>
          <Rose />
        </header>
      )}
      {mine && race.day && <ShareDaily race={race.id} day={race.day} />}
      {uncounted && <p class="panel fault">{uncounted}</p>}
      <div class={room.match ? "columns in-match" : is_configurable ? "columns" : "alone"}>
        {table && <MatchTable room={room} match={table} />}
        <section class="race-results panel stack">
          <header class="room-heading">
            <h2>{t(room.match ? "room.this_race" : "room.results")}</h2>
            <Leave room={room} />
          </header>
          {decided && <p>{decided}</p>}
          <Placings results={results} seats={race.seats} />
          {mine && <Meaning key={race.id} race={race.id} mine={mine} racers={results.length} />}
          <ResultActions room={room} race={race} mine={mine} />
          <RulesSummary race={race} />
        </section>
        {!is_solo && <Members room={room} />}
        {is_solo && is_configurable && <Setup room={room} />}
      </div>
      <Next room={room} race={race} />
    </Page>
  );
}

function headline(results: Result[]): string {
  const winners = results.filter(({ place }) => place === 1);
  const [first] = winners;
  if (results.length === 1) return t(first?.won ? "room.solved" : "room.not_solved");
  if (!first) return t("room.no_winner");
  if (winners.length > 1) return t("room.tie", { count: winners.length });
  if (isMe(first)) return t("room.you_win");
  if (!first.label) return t("room.wins", { name: nameOf(first.label) });
  return tOr(`room.${first.kind}_wins`, t("room.wins"), { name: first.label });
}

function outcome({ place, won, cards, time_ms }: Result, results: Result[]): string[] {
  const racers = results.length;
  const isOnlyWinner = place === 1 && results.filter((each) => each.place === 1).length === 1;
  const score = won
    ? t("room.all_up_in", { time: raceTime(time_ms ?? 0) })
    : t("room.cards_up", { count: cards });
  if (racers === 1 || isOnlyWinner) return [score];
  if (!place) return [t("room.you_had_none_up")];
  return [t("room.your_place", { place: ordinal(place), count: racers }), score];
}

function ResultActions({ room, race, mine }: { room: RoomState; race: RaceState; mine?: Result }) {
  // A daily deal stays secret until its day has closed, and only the server knows when that is.
  const { reply } = useApi<EndedRace>(race.day && `/api/races/${race.id}`);
  const open = !race.day || Boolean(reply?.deck);
  const mayChange = iAmHost.value && !isScheduled(room);
  const showLobby = () => {
    followed.value = null;
    scrollTo(0, 0);
  };
  const isShared = !modeOf(room).is_solo;
  const replay = open && (
    <Button look="compact" icon="play" href={`/races/${race.id}`}>
      {t("room.replay")}
    </Button>
  );
  const review = mine && (
    <Button look="compact" icon="review" href={`/races/${race.id}/review/${mine.seat}`}>
      {t("room.review")}
    </Button>
  );
  const challenge = mine && (
    <Button look="compact" icon="challenge" onPress={() => makeChallenge()}>
      {t("room.challenge_friends")}
    </Button>
  );
  // Friends want to see the race again. Someone alone wants to get better.
  const [shown, folded] = isShared ? [replay, review] : [review, replay];
  return (
    <>
      <div class="row even result-actions">
        {mine && !mine.won && (
          <Button look="compact" icon="cards" onPress={() => playOn(race, mine.seat)}>
            {t("room.play_on")}
          </Button>
        )}
        {shown}
        {!isShared && challenge}
        {isShared && mayChange && (
          <Button look="compact" icon="settings" onPress={showLobby}>
            {t("room.change_setup")}
          </Button>
        )}
      </div>
      {(folded || room.group || (isShared && !mayChange)) && (
        <Fold title={t("room.more_about_race")}>
          <div class="row even result-actions">
            {folded}
            {isShared && challenge}
            {isShared && !mayChange && (
              <Button look="compact" icon="share" onPress={showLobby}>
                {t("room.invite")}
              </Button>
            )}
            <GroupLink room={room} />
          </div>
        </Fold>
      )}
    </>
  );
}

function Next({ room, race }: { room: RoomState; race: RaceState }) {
  if (!modeOf(room).is_solo) return <NextRace room={room} />;
  const { text, ...action } = afterGameAlone(room, race);
  return (
    <ActionBar>
      <Button look="primary large" {...action}>
        {text}
      </Button>
    </ActionBar>
  );
}

function afterGameAlone(room: RoomState, { id, day, challenge, rival }: RaceState) {
  if (day) return { text: t("room.to_daily"), href: `/daily/${day}` };
  if (challenge) return { text: t("room.to_challenge"), href: `/c/${challenge}` };
  if (rival) return { text: t("room.next_rival"), onPress: () => raceRival() };
  return modeOf(room).is_configurable
    ? { text: t("room.deal_again"), onPress: () => request({ type: "start", after: id }) }
    : { text: t("room.race_friends"), onPress: () => enterRoom({ type: "create_room" }) };
}
