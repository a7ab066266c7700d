import "./match-end.css";
import { useEffect } from "preact/hooks";
import { sound } from "../../ui/sound";
import type { MatchPage } from "../../wire/api";
import type { RoomState } from "../../wire/messages";
import { t } from "../../words/wording";
import { Steps } from "../matches/Podium";
import { championInWords, STEPS, tieBreaksInWords } from "../matches/words";
import { Board } from "./Board";
import type { Feed } from "./feed";
import { Header } from "./Header";
import { NextUp } from "./NextUp";
import { Snow } from "./Snow";
import { matchRows } from "./Standings";

/** Past this many, the podium moves over to give the others room. */
const FEW = 13;

/** The end of a match: the first three on their steps, and everyone else beside them. */
export function MatchEnd({ feed, room, match }: { feed: Feed; room: RoomState; match: MatchPage }) {
  const { standings } = match;
  const others = matchRows(room, match, false).slice(STEPS);
  const isCrowd = standings.length > FEW;
  useEffect(() => sound("win"), []);
  return (
    <>
      <Snow />
      <Header feed={feed}>
        <h1>{championInWords(match)}</h1>
      </Header>
      <div class={isCrowd ? "tv-podium crowded" : "tv-podium"}>
        <Steps match={match} />
        {others.length > 0 && (
          <Board
            rows={others}
            label={t("room.standings")}
            width={isCrowd ? 82 : 44}
            height={44}
            rowWidth={isCrowd ? 4.8 : 7}
            rowHeight={isCrowd ? 1.36 : 2.1}
            largest={isCrowd ? 2.3 : 3}
          />
        )}
      </div>
      <p class="tv-legend soft">{tieBreaksInWords(match)[0]}</p>
      <NextUp room={room} />
    </>
  );
}
