/** All that lies one tap behind the results: other things to do, and the figures. */

import { isParty, leadersAndMe } from "../../../game/party";
import { circumstances, counts, isOwnDeal, rulesInWords, score } from "../../../game/runWords";
import { makeChallenge } from "../../../session/makeChallenge";
import { followed, iAmHost } from "../../../session/state";
import { Button } from "../../../ui/Button";
import { ConfirmButton } from "../../../ui/Dialog";
import { Ranking } from "../../../ui/Ranking";
import type { EndedRace } from "../../../wire/api";
import { request } from "../../../wire/connection";
import { useApi } from "../../../wire/http";
import { isMe } from "../../../wire/me";
import type { MatchState } from "../../../wire/messages";
import { modeOf } from "../../../wire/modes";
import { noteOf } from "../../../words/format";
import { t } from "../../../words/wording";
import { isScheduled } from "../lobby/Match";
import { GroupLink } from "../lobby/RoomMenu";
import { AllItMeant } from "./Meaning";
import type { Ended, Placed } from "./placed";

export default function More({ room, race, results }: Ended & { results: Placed[] }) {
  const mine = results.find(isMe);
  const { is_solo } = modeOf(room);
  const opens = race.seats.map(({ opens_at }) => opens_at);
  const rows = results.map((result) => {
    const seated = { ...race.seats[result.seat], ...result };
    const note = noteOf(...counts(result), ...circumstances(seated, results, opens));
    return { ...result, score: score(result), note };
  });
  return (
    <>
      <div class="menu-items">
        {is_solo ? <Replay race={race} /> : <ToLobby room={room} />}
        {mine && !is_solo && (
          <Button icon="review" href={`/races/${race.id}/review/${mine.seat}`}>
            {t("room.review")}
          </Button>
        )}
        {mine && (
          <Button icon="challenge" onPress={() => makeChallenge()}>
            {t("room.challenge_friends")}
          </Button>
        )}
        <GroupLink room={room} />
        {room.match && <OfMatch match={room.match} />}
      </div>
      <section class="race-figures stack">
        <h3>{t("room.this_race")}</h3>
        <Ranking rows={isParty(race) ? leadersAndMe(rows, isMe, 0) : rows} />
        <p class="soft small">{rulesInWords(race.rules, isOwnDeal(race.unranked))}</p>
        {mine && <AllItMeant race={race.id} player={mine.player} />}
      </section>
    </>
  );
}

function Replay({ race }: Pick<Ended, "race">) {
  // A daily deal stays secret until its day has closed, and only the server knows when that is.
  const { reply } = useApi<EndedRace>(race.day && `/api/races/${race.id}`);
  return race.day && !reply?.deck ? null : (
    <Button icon="play" href={`/races/${race.id}`}>
      {t("room.replay")}
    </Button>
  );
}

function ToLobby({ room }: Pick<Ended, "room">) {
  const mayChange = iAmHost.value && !isScheduled(room);
  const showLobby = () => {
    followed.value = null;
    scrollTo(0, 0);
  };
  return (
    <Button icon={mayChange ? "settings" : "share"} onPress={showLobby}>
      {t(mayChange ? "room.change_setup" : "room.invite")}
    </Button>
  );
}

function OfMatch({ match }: { match: MatchState }) {
  return (
    <>
      <Button icon="board" href={`/matches/${match.id}`}>
        {t("matches.page")}
      </Button>
      {iAmHost.value && !match.ended && match.can_end && (
        <ConfirmButton
          icon="flag"
          title={t("matches.end")}
          text={t("matches.end_question")}
          yes={t("matches.end")}
          onYes={() => request({ type: "end_match", match: match.id })}
        />
      )}
    </>
  );
}
