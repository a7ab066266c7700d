import { useEffect, useState } from "preact/hooks";
import { later } from "../../browser/timeout";
import { decidedByCredit } from "../../game/runWords";
import { Icon } from "../../ui/Icon";
import { Avatar } from "../../ui/Racer";
import { sound } from "../../ui/sound";
import { Team } from "../../ui/Team";
import type { EndedRace, MatchPage } from "../../wire/api";
import type { RaceState, RoomState } from "../../wire/messages";
import { raceTime } from "../../words/format";
import { t } from "../../words/wording";
import { teamsInWords } from "../matches/words";
import { decidedByBonus, type Placed, placed } from "../room/results/placed";
import { useMatch } from "../room/results/useMatch";
import type { Feed } from "./feed";
import { MatchEnd } from "./MatchEnd";
import { isParty, PartyStandings } from "./Party";
import { leadersOf, Replay } from "./Replay";
import { Snow } from "./Snow";
import { Standings } from "./Standings";
import { verdict, whichRace } from "./words";

const WINNER_MS = 3500;
/** How long the last race's points show before the podium. */
const LAST_POINTS_MS = 5000;

interface Props {
  feed: Feed;
  room: RoomState;
  race: RaceState;
  /** False for a TV that was switched on after the end, which goes straight to the last scene. */
  sawIt: boolean;
}

/** The winner, the replay, the standings and any podium. The last stays until the next race. */
export function AfterRace({ feed, room, race, sawIt }: Props) {
  const table = useMatch(room);
  const results = placed(room, race, table);
  const winner = results.find(({ place }) => place === 1);
  const hasWinner = race.results?.some(({ place }) => place);
  const [scene, setScene] = useState(!sawIt ? "podium" : hasWinner ? "winner" : "standings");
  const [replay, setReplay] = useState<EndedRace>();
  useEffect(() => {
    if (scene === "standings") return later(LAST_POINTS_MS, () => setScene("podium"));
    if (scene !== "winner") return;
    sound("win");
    // Without its replay, the evening goes on to the standings.
    feed.replay(race.id).then(setReplay, () => {});
    return later(WINNER_MS, () => setScene("replay"));
  }, [scene]);
  // A scheduled match's pause is for the standings, and a replay has the places as they were raced.
  const leaders = replay ? leadersOf(replay) : [];
  const showsReplay =
    leaders.length > 0 &&
    !isParty(room, race) &&
    !room.match?.next_race_at &&
    winner?.seat === race.results?.[0]?.seat;
  useEffect(() => {
    if (scene === "replay" && !showsReplay) setScene("standings");
  }, [scene, showsReplay]);

  if (scene === "winner") {
    // The last race decides between the teams, and that is the news.
    if (room.match?.teams && room.match.ended) return table ? <WinningTeams match={table} /> : null;
    const team = room.members.find(({ player }) => player === winner?.player)?.team;
    return winner ? <Winner results={results} winner={winner} team={team} /> : null;
  }
  if (scene === "replay" && replay && showsReplay) {
    return <Replay feed={feed} race={replay} onEnd={() => setScene("standings")} />;
  }
  if (isParty(room, race)) {
    const words = { above: whichRace(room, race), verdict: verdict(results) };
    return <PartyStandings feed={feed} room={room} table={table} {...words} />;
  }
  if (scene === "podium" && table?.ended && table.standings.length) {
    return <MatchEnd feed={feed} room={room} match={table} />;
  }
  return <Standings feed={feed} room={room} race={race} results={results} table={table} />;
}

function WinningTeams({ match }: { match: MatchPage }) {
  return (
    <div class="tv-moment tv-winner">
      <Snow />
      <Icon name="crown" />
      <div>
        {match.teams.map(({ team, rank }) => rank === 1 && <Team key={team} team={team} short />)}
      </div>
      <h1>{teamsInWords(match)}</h1>
    </div>
  );
}

function Winner(props: { results: Placed[]; winner: Placed; team?: number | null }) {
  const { results, winner, team } = props;
  return (
    <div class="tv-moment tv-winner">
      <Snow />
      <Icon name="crown" />
      {team ? <Team team={team} short /> : <Avatar who={winner} />}
      <h1>{verdict(results)}</h1>
      <p class="soft">
        {winner.won
          ? t("room.all_up_in", { time: raceTime(winner.time_ms ?? 0) })
          : t("room.cards_up", { count: winner.cards })}
      </p>
      {winner.firstByBonus && <p class="soft">{decidedByBonus(results)}</p>}
      {winner.first_by_credit && <p class="soft">{decidedByCredit(results)}</p>}
    </div>
  );
}
