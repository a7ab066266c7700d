import { Icon } from "../frame/Icon";
import { colourOf } from "../frame/Racer";
import { whyUnranked } from "../room/unranked";
import { circumstances, dotted, score } from "../runWords";
import type { RaceState, Result, RoomState } from "../wire/messages";
import { t } from "../wording";
import { Board, type Row } from "./Board";
import type { Feed } from "./feed";
import { Header } from "./Header";
import { hostOf, verdict } from "./words";

/** In a larger field, the race's side shows only its best, and the points get the space. */
const MOST_RESULTS = 10;

interface Props {
  feed: Feed;
  room: RoomState;
  race: RaceState;
  results: Result[];
}

/** The race that has ended, beside the points of the whole evening. */
export function Standings({ feed, room, race, results }: Props) {
  const points = pointRows(room);
  const isCrowd = points.length > MOST_RESULTS;
  const ready = room.members.filter(({ wants_rematch }) => wants_rematch).length;
  const unranked = whyUnranked(room);
  return (
    <>
      <Header feed={feed} above={race.unranked && t(`room.unranked_${race.unranked}`)}>
        <h1>{verdict(results)}</h1>
      </Header>
      <div class={isCrowd ? "tv-standings crowded" : "tv-standings"}>
        <section>
          <h2>{t("tv.this_race")}</h2>
          <Board
            rows={resultRows(race, results)}
            label={t("room.results")}
            width={isCrowd ? 30 : 56}
            height={46}
            rowWidth={isCrowd ? 6 : 8}
            rowHeight={2.1}
            largest={4.5}
          />
        </section>
        <section>
          <h2>{t("room.running_table")}</h2>
          <Board
            rows={points}
            label={t("room.running_table")}
            width={isCrowd ? 82 : 56}
            height={46}
            rowWidth={isCrowd ? 4.8 : 8}
            rowHeight={isCrowd ? 1.36 : 2.1}
            largest={4.5}
          />
        </section>
      </div>
      <p class="tv-line">
        {dotted(
          ready && t("tv.ready", { count: ready }),
          t("tv.host_starts_next", { host: hostOf(room) }),
          unranked && t(`room.next_unranked_${unranked}`),
        )}
      </p>
    </>
  );
}

function resultRows({ seats }: RaceState, results: Result[]): Row[] {
  const opens = seats.map(({ opens_at }) => opens_at);
  return results.slice(0, MOST_RESULTS).map((result) => ({
    ...result,
    colour: colourOf(result),
    figure: score(result),
    note: dotted(
      seats[result.seat]?.finish === "gave_up" && t("room.gave_up"),
      seats[result.seat]?.hints && t("room.has_hints"),
      ...circumstances({ ...seats[result.seat], ...result }, results, opens),
    ),
  }));
}

function pointRows(room: RoomState): Row[] {
  const racers = room.members
    .filter(({ role, points }) => role === "racer" || points)
    .sort((a, b) => b.points - a.points);
  return racers.map((member) => ({
    ...member,
    colour: colourOf(member),
    place: racers.findIndex(({ points }) => points === member.points) + 1,
    marks: member.away ? "away" : "",
    note: member.away ? t("room.away") : member.wants_rematch && t("room.ready"),
    figure: (
      <>
        {member.wants_rematch && <Icon name="check" />}
        {member.points}
      </>
    ),
  }));
}
