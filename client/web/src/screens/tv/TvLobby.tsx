import { dotted, rulesOf, startsByItself } from "../../game/runWords";
import { Icon } from "../../ui/Icon";
import { Rose } from "../../ui/Rose";
import type { MemberState, RoomState } from "../../wire/messages";
import { span } from "../../words/format";
import { t, tOr } from "../../words/wording";
import { RoomCountdown } from "../schedule/Countdown";
import { Board, type Row } from "./Board";
import type { Feed } from "./feed";
import { WayIn } from "./Header";
import { Rosters } from "./Party";
import { choiceInWords, hostOf } from "./words";

export function TvLobby({ feed, room }: { feed: Feed; room: RoomState }) {
  const racers = room.members.filter(({ role }) => role === "racer");
  const rows = racers.map(
    (member): Row => ({
      ...member,
      note: describe(member, room),
      figure: member.away && <Icon name="away" />,
      marks: member.away ? "away" : "",
    }),
  );
  const teams = room.next_match?.teams;
  const isOwnDeal = room.deal === "seed" || room.deal === "deck";
  return (
    <div class={racers.length > 40 || teams ? "tv-lobby crowded" : "tv-lobby"}>
      <section>
        <p class="tv-logo">
          <Rose />
          Kabal
        </p>
        <WayIn feed={feed} large />
        {!room.locked && feed.welcome.value?.reach === "computer" && (
          <p class="tv-reach soft">{t("room.reach_computer")}</p>
        )}
      </section>
      <section>
        <h1>{t("room.lobby_title", { host: hostOf(room) })}</h1>
        <p class="tv-line soft">
          {dotted(
            t("room.racers", { count: racers.length }),
            choiceInWords(room.next_match),
            rulesOf(room.rules, isOwnDeal),
            span(room.rules.time_limit),
          )}
        </p>
        {teams ? (
          <Rosters count={teams} rows={rows} />
        ) : (
          <Board
            rows={rows}
            label={t("room.who_is_here")}
            width={racers.length > 40 ? 82 : 70}
            height={45}
            rowWidth={racers.length > 40 ? 3 : 3.5}
            rowHeight={racers.length > 24 ? 1.4 : 2.3}
            largest={5}
            fills
          />
        )}
        <p class="tv-line">
          {room.next_match?.handicaps && `${t("room.evened_out")} · `}
          {startsByItself(room) ? (
            <RoomCountdown room={room} />
          ) : (
            t("tv.host_starts", { host: hostOf(room) })
          )}
        </p>
      </section>
    </div>
  );
}

function describe(member: MemberState, room: RoomState): string {
  return dotted(
    member.player === room.host && t("room.host"),
    member.level && tOr(`room.level_${member.level}`, member.level),
    member.away && t("room.away"),
    member.hints && t("room.has_hints"),
    member.head_start && t("room.has_head_start", { time: span(member.head_start) }),
  );
}
