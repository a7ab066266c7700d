import "./race.css";
import { useEffect, useMemo } from "preact/hooks";
import { leadingFew } from "../../game/party";
import { dotted, drawInWords } from "../../game/runWords";
import { Icon } from "../../ui/Icon";
import { called, nameOf } from "../../ui/Name";
import { Avatar, colourClass, colourOf, RacerName } from "../../ui/Racer";
import { sound } from "../../ui/sound";
import { Team } from "../../ui/Team";
import { useSecondsSince } from "../../wire/clock";
import type { RaceState, RoomState } from "../../wire/messages";
import { clockTime } from "../../words/format";
import { t } from "../../words/wording";
import type { LiveRacer } from "../room/race/ranking";
import { useGlide } from "../room/race/useGlide";
import { Board, nameWidth, Place, type Row } from "./Board";
import type { Feed } from "./feed";
import { Header } from "./Header";
import { Headline, useNews } from "./Headline";
import { isParty, TeamsRacing } from "./Party";
import { whichRace } from "./words";

/** Up to this many, everyone has a track of their own. */
const MOST_TRACKS = 10;
/** Past this many, the leaders have tracks, and the others share a board beside them. */
const MOST_ON_ONE_BOARD = 40;
const LAST_MINUTE = 60;
const LEADERS = 5;
const GLIDE_MS = 600;

export function TvRace({ feed, room, race }: { feed: Feed; room: RoomState; race: RaceState }) {
  const elapsed = useSecondsSince(race.starts_at);
  const left = Math.max(0, Math.ceil((race.ends_at - race.starts_at) / 1000) - elapsed);
  const isEvened = Boolean(room.match?.handicaps && !room.match.ended);
  const live = feed.racers.value;
  const racers = useMemo(() => (isEvened ? live.map(beforeBonus) : live), [live, isEvened]);
  const latest = useNews(feed.standings.value && racers, elapsed >= 0 && left <= LAST_MINUTE);
  const waiting = headStart(race, elapsed);
  // It is no news that whoever has started leads those who have not.
  const news = waiting && latest?.kind === "leads" ? undefined : latest;
  const which = whichRace(room, race);
  const draw = drawInWords(race.rules.draw);
  if (elapsed < 0)
    return <Countdown left={-elapsed} title={which || t("room.get_ready")} draw={draw} />;

  const away = new Set(room.members.filter((each) => each.away).map((each) => each.player));
  const party = isParty(room, race);
  const rows = (party ? leadingFew(racers) : racers).map((racer) => ({
    ...laneOf(racer, away.has(racer.player) && !racer.finish, news?.racer?.seat === racer.seat),
    team: party ? room.members.find(({ player }) => player === racer.player)?.team : null,
  }));
  const count = rows.length;
  const tracks = count <= MOST_TRACKS ? count : count > MOST_ON_ONE_BOARD ? LEADERS : 0;
  const look = party
    ? "stacked few"
    : tracks < count
      ? "stacked narrow"
      : count <= 4
        ? "stacked"
        : "";
  const clock = (
    <p class={left <= LAST_MINUTE ? "tv-clock closing" : "tv-clock"}>
      <b class="figure" role="timer">
        {clockTime(left * 1000)}
      </b>
      <span>{t("room.left")}</span>
    </p>
  );
  return (
    <>
      <Header feed={feed} beside={clock} above={!news && which}>
        <Headline
          news={news}
          racers={racers}
          note={waiting || (isEvened && t("matches.bonus_to_come"))}
        />
      </Header>
      <div class="tv-field">
        {party && <TeamsRacing room={room} racers={racers} />}
        {tracks > 0 && <Tracks rows={rows.slice(0, tracks)} look={look} />}
        {tracks < count && (
          <Board
            rows={rows.slice(tracks).map((row) => ({ ...row, note: undefined }))}
            label={t("room.standings")}
            width={tracks ? 84 : 114}
            height={50}
            rowWidth={tracks ? 4.8 : 6}
            rowHeight={1.36}
          />
        )}
      </div>
      <p class="tv-legend soft">
        {draw} · {t("tv.legend")}
      </p>
    </>
  );
}

/** Why some lanes stand still, for as long as they do. */
function headStart({ seats, starts_at }: RaceState, elapsed: number): string {
  const lastOpensAt = Math.max(...seats.map(({ opens_at }) => opens_at));
  const leftMs = lastOpensAt - starts_at - elapsed * 1000;
  if (leftMs <= 0) return "";
  const [first, second] = seats.filter(({ opens_at }) => opens_at < lastOpensAt);
  const time = clockTime(leftMs);
  if (!first || second) return t("tv.head_starts", { time });
  return t("tv.head_start", { name: called(first), time });
}

/** A bonus may still beat a win, so it is not called first. */
function beforeBonus(racer: LiveRacer): LiveRacer {
  return racer.finish === "won" ? { ...racer, provisional: true, place: null } : racer;
}

/** Giving up is the player's own business, so such a lane looks like any other. */
function laneOf(racer: LiveRacer, isAway: boolean, isInTheNews: boolean) {
  const hasWon = racer.finish === "won";
  const sign = hasWon ? "check" : isAway && "away";
  const doing = isAway ? t("room.away") : t("room.hidden", { count: racer.hidden });
  return {
    ...racer,
    marks: [hasWon && "won", isAway && "away", isInTheNews && "in-the-news"]
      .filter(Boolean)
      .join(" "),
    note: dotted(
      !hasWon && doing,
      racer.hints && t("room.has_hints"),
      racer.late && t("room.late"),
    ),
    figure: (
      <>
        {sign && <Icon name={sign} />}
        {hasWon ? clockTime(racer.mostUpMs) : racer.mostUp}
      </>
    ),
  };
}

function Tracks({ rows, look }: { rows: (Row & LiveRacer)[]; look: string }) {
  const list = useGlide(rows.map(({ player }) => player).join(), GLIDE_MS);
  return (
    <ol
      class={`tv-tracks ${look}`}
      style={{ "--count": rows.length, "--name": nameWidth(rows, 15) }}
      ref={list}
    >
      {rows.map((row) => (
        <li
          key={row.player}
          class={`${colourClass(colourOf(row))} ${row.place === 1 ? "first" : ""} ${row.marks}`}
          data-team={row.team}
          style={{ "--done": row.done }}
        >
          <Place place={row.place} />
          <div class="tv-who">
            {row.team && <Team team={row.team} short />}
            <RacerName label={nameOf(row.label)} kind={row.kind} />
            <p class="soft">{row.note}</p>
          </div>
          <span class="tv-track">
            <span>
              {/* A new element at each move, so that the token hops. */}
              <Avatar key={row.moves} who={row} />
            </span>
          </span>
          <b class="tv-figure figure">{row.figure}</b>
        </li>
      ))}
    </ol>
  );
}

function Countdown({ left, title, draw }: { left: number; title: string; draw: string }) {
  useEffect(() => sound("tick"), [left]);
  return (
    <div class="tv-moment tv-countdown">
      <h1>{title}</h1>
      <p class="soft">{draw}</p>
      <b key={left} class="figure" role="timer">
        {left}
      </b>
    </div>
  );
}
