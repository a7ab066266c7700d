import { useEffect, useState } from "preact/hooks";
import { later } from "../../browser/timeout";
import { decidedByCredit } from "../../game/runWords";
import { Icon } from "../../ui/Icon";
import { Avatar } from "../../ui/Racer";
import { sound } from "../../ui/sound";
import type { EndedRace } from "../../wire/api";
import type { RaceState, Result, RoomState } from "../../wire/messages";
import { raceTime } from "../../words/format";
import { t } from "../../words/wording";
import { useMatch } from "../matches/useMatch";
import type { Feed } from "./feed";
import { MatchEnd } from "./MatchEnd";
import { leadersOf, Replay } from "./Replay";
import { Snow } from "./Snow";
import { Standings } from "./Standings";
import { verdict } from "./words";

const WINNER_MS = 3500;

interface Props {
  feed: Feed;
  room: RoomState;
  race: RaceState;
  results: Result[];
  /** False for a TV that was switched on after the end, which goes straight to the standings. */
  sawIt: boolean;
}

/** The winner, the replay, and then the standings or a match's podium, which stay until the next race. */
export function AfterRace({ feed, room, race, results, sawIt }: Props) {
  const winner = results.find(({ place }) => place === 1);
  const [scene, setScene] = useState(sawIt && winner ? "winner" : "standings");
  const [replay, setReplay] = useState<EndedRace>();
  const table = useMatch(room);
  useEffect(() => {
    if (scene !== "winner") return;
    sound("win");
    // Without its replay, the evening goes on to the standings.
    feed.replay(race.id).then(setReplay, () => setScene("standings"));
    // The pause in a scheduled match is for the standings.
    const next = room.match?.next_race_at ? "standings" : "replay";
    return later(WINNER_MS, () => setScene((now) => (now === scene ? next : now)));
  }, []);

  if (scene === "winner" && winner) return <Winner results={results} winner={winner} />;
  if (scene === "replay" && replay && leadersOf(replay).length) {
    return <Replay feed={feed} race={replay} onEnd={() => setScene("standings")} />;
  }
  if (table?.ended && table.standings.length) {
    return <MatchEnd feed={feed} room={room} match={table} />;
  }
  return <Standings feed={feed} room={room} race={race} results={results} table={table} />;
}

function Winner({ results, winner }: Pick<Props, "results"> & { winner: Result }) {
  return (
    <div class="tv-moment tv-winner">
      <Snow />
      <Icon name="crown" />
      <Avatar who={winner} />
      <h1>{verdict(results)}</h1>
      <p class="soft">
        {winner.won
          ? t("room.all_up_in", { time: raceTime(winner.time_ms ?? 0) })
          : t("room.cards_up", { count: winner.cards })}
      </p>
      {winner.first_by_credit && <p class="soft">{decidedByCredit(results)}</p>}
    </div>
  );
}
