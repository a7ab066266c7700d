import "./results.css";
import { Ranked } from "../../../game/Ranked";
import { whyUncounted } from "../../../session/uncountedCards";
import { Button } from "../../../ui/Button";
import { DialogButton } from "../../../ui/Dialog";
import { isolated } from "../../../ui/Name";
import { Page } from "../../../ui/Page";
import { whenNeeded } from "../../../ui/whenNeeded";
import { isMe } from "../../../wire/me";
import { modeOf } from "../../../wire/modes";
import { t } from "../../../words/wording";
import { Leave } from "../lobby/Leave";
import { ReactionButtons } from "../lobby/Reactions";
import { playOn } from "../race/PlayOn";
import { Next } from "./Next";
import { Placings } from "./Placings";
import { type Ended, placed, whyTheseWon } from "./placed";
import { useMatch } from "./useMatch";
import { RaceVerdict } from "./Verdict";

const More = whenNeeded(() => import("./More"));
const ShareDaily = whenNeeded(() => import("./DailyShare"));
const MatchVerdict = whenNeeded(() => import("./MatchVerdict"));
const MatchStandings = whenNeeded(() => import("../../matches/Standings"));

const NAMED_NEWCOMERS = 3;

/** Who won, one line on what it meant, one ranking and one thing to do next. The rest is in More. */
export function Results({ room, race }: Ended) {
  const match = useMatch(room);
  const results = placed(room, race, match);
  const mine = results.find(isMe);
  const uncounted = whyUncounted(race.id);
  const why = !room.match?.ended && whyTheseWon(results, race.seats);
  const isShared = !modeOf(room).is_solo;
  return (
    <Page title={t("room.results")}>
      <div class="results">
        {room.match ? (
          match && <MatchVerdict match={match} race={race} results={results} />
        ) : (
          <RaceVerdict race={race} results={results} />
        )}
        <section class="ranking panel stack">
          <header>
            <h2>{t(room.match ? "room.standings" : "room.results")}</h2>
            <Ranked game={race} />
            <Leave room={room} />
          </header>
          {uncounted && <p class="fault">{uncounted}</p>}
          {room.match ? (
            match && <MatchStandings match={match} latest={results} />
          ) : (
            <Placings room={room} results={results} />
          )}
          {why && <p class="soft small">{why}</p>}
          {isShared && <Newcomers room={room} race={race} />}
          {mine && race.day && <ShareDaily race={race.id} day={race.day} />}
          <footer>
            {mine && !mine.won && (
              <Button look="quiet compact" icon="cards" onPress={() => playOn(race, mine.seat)}>
                {t("room.play_on")}
              </Button>
            )}
            {/* Friends want to see the race again. Someone alone wants to get better. */}
            {isShared ? (
              <Button look="quiet compact" icon="play" href={`/races/${race.id}`}>
                {t("room.replay")}
              </Button>
            ) : (
              mine && (
                <Button
                  look="quiet compact"
                  icon="review"
                  href={`/races/${race.id}/review/${mine.seat}`}
                >
                  {t("room.review")}
                </Button>
              )
            )}
            {/* The end of a match closes it, so that it hides no champion. */}
            <DialogButton
              key={room.match?.ended}
              look="quiet compact"
              icon="more"
              title={t("room.more_about_race")}
            >
              <More room={room} race={race} results={results} />
            </DialogButton>
          </footer>
        </section>
        {isShared && <ReactionButtons />}
      </div>
      <Next room={room} race={race} />
    </Page>
  );
}

/** Those who will be in the next race, and have no row yet. */
function Newcomers({ room, race }: Ended) {
  const seated = new Set(race.seats.map(({ player }) => player));
  const names = room.members
    .filter(({ player, role, away }) => role === "racer" && !away && !seated.has(player))
    .map(({ label }) => isolated(label));
  if (!names.length) return null;
  const shown = names.slice(-NAMED_NEWCOMERS).join(", ");
  const unnamed = names.length - NAMED_NEWCOMERS;
  return (
    <p class="soft small">
      {t("room.also_here", { names: unnamed > 0 ? `${shown} +${unnamed}` : shown })}
    </p>
  );
}
