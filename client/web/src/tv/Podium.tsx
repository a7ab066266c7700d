import "./podium.css";
import { useEffect } from "preact/hooks";
import { nameOf } from "../frame/Name";
import { Avatar, colourOf, RacerName } from "../frame/Racer";
import { sound } from "../sound";
import type { MatchPage } from "../wire/api";
import type { RoomState } from "../wire/messages";
import { t } from "../wording";
import { Board, Place } from "./Board";
import type { Feed } from "./feed";
import { Header } from "./Header";
import { champion, tableRows, tieBreak } from "./matchTable";
import { Snow } from "./Snow";

const STEPS = 3;
/** Past this many, the podium moves over to give the others room. */
const FEW = 13;

/** The end of a match: the first three on their steps, and everyone else beside them. */
export function Podium({ feed, room, match }: { feed: Feed; room: RoomState; match: MatchPage }) {
  const { standings } = match;
  const others = tableRows(room, match).slice(STEPS);
  const isCrowd = standings.length > FEW;
  useEffect(() => sound("win"), []);
  return (
    <>
      <Snow />
      <Header feed={feed}>
        <h1>{champion(match)}</h1>
      </Header>
      <div class={isCrowd ? "tv-podium crowded" : "tv-podium"}>
        <ol class="tv-steps">
          {standings.slice(0, STEPS).map((line) => (
            <li key={line.player} class={`rank-${line.rank}`}>
              <Avatar name={line.name} kind={line.kind} colour={colourOf(line)} />
              <RacerName label={nameOf(line.label)} kind={line.kind} />
              <div>
                <Place place={line.rank} />
                <b class="figure">{t("room.points", { count: line.points })}</b>
                {match.handicaps && <p>{t("tv.plain_points", { count: line.plain_points })}</p>}
              </div>
            </li>
          ))}
        </ol>
        {others.length > 0 && (
          <Board
            rows={others}
            label={t("room.standings")}
            width={isCrowd ? 82 : 44}
            height={49}
            rowWidth={isCrowd ? 4.8 : 7}
            rowHeight={isCrowd ? 1.36 : 2.1}
            largest={isCrowd ? 2.3 : 3}
          />
        )}
      </div>
      <p class="tv-line">{tieBreak(match)}</p>
    </>
  );
}
