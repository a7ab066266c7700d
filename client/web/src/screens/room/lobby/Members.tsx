import { useState } from "preact/hooks";
import { iAmHost, isMe, myMember, race } from "../../../session/state";
import { Button } from "../../../ui/Button";
import { Fold } from "../../../ui/Fold";
import { Avatar, RacerName } from "../../../ui/Racer";
import { useShortList } from "../../../ui/useShortList";
import { request } from "../../../wire/connection";
import type { MemberState, RoomState } from "../../../wire/messages";
import { span } from "../../../words/format";
import { t, tOr } from "../../../words/wording";
import { MemberOptions, Removed } from "./Hosting";
import { isScheduled } from "./Match";
import { ReactionButtons } from "./Reactions";

export const BOT_LEVELS = ["beginner", "regular", "expert"] as const;

interface Props {
  room: RoomState;
  inLobby?: boolean;
  /** Where the same names are on the screen already. */
  folded?: boolean;
}

/** Who is here. After a race this is the room's running table, with the most points first. */
export function Members({ room, inLobby, folded }: Props) {
  const [chosen, choose] = useState<string | null>(null);
  // A match has a table of its own, and two kinds of points would only confuse.
  const scored = !room.match && room.members.some(({ points }) => points > 0);
  const onlyWatches = ({ role, points }: MemberState) => scored && role === "watcher" && !points;
  const watchers = room.members.filter(onlyWatches);
  const ordered = room.members
    .filter((member) => !onlyWatches(member))
    .sort((a, b) => (scored ? b.points - a.points : 0));
  const { shown, more } = useShortList(ordered, isMe);
  const picked = room.members.find(({ player }) => player === chosen);
  const watching = myMember.value?.role === "watcher";
  const switchRole = () =>
    request({ type: "join", code: room.code, role: watching ? "racer" : "watcher" });
  const title = t(scored ? "room.running_table" : "room.who_is_here");
  const list = (
    <>
      <ul>
        {shown.map((member) => (
          <li key={member.player} class={member.away ? "away" : ""}>
            <Avatar who={member} />
            <div>
              <RacerName label={member.label} kind={member.kind} />
              <p class="soft small">{describe(member, room)}</p>
            </div>
            {scored && <b class="points figure">{t("room.points", { count: member.points })}</b>}
            {iAmHost.value && <HostButton member={member} onChoose={choose} />}
          </li>
        ))}
      </ul>
      {more}
      {watchers.length > 0 && (
        <p class="watchers row soft small">
          {t("room.watching")}:
          {watchers.map((member) => (
            <span key={member.player}>
              <RacerName label={member.label} kind={member.kind} />
              {iAmHost.value && <HostButton member={member} onChoose={choose} />}
            </span>
          ))}
        </p>
      )}
      {iAmHost.value && inLobby && !isScheduled(room) && <AddBot />}
      {iAmHost.value && room.removed?.length > 0 && <Removed players={room.removed} />}
    </>
  );
  return (
    <section class="members panel stack">
      {folded && !watching ? (
        <Fold title={title}>{list}</Fold>
      ) : (
        <>
          <header class="room-heading">
            <h2>{title}</h2>
            {(inLobby || watching) && (
              <Button look="quiet compact" icon={watching ? "race" : "eye"} onPress={switchRole}>
                {t(watching ? "room.race_instead" : "room.just_watch")}
              </Button>
            )}
          </header>
          {list}
        </>
      )}
      <ReactionButtons />
      {picked && iAmHost.value && (
        <MemberOptions member={picked} mayHelp={!isScheduled(room)} onClose={() => choose(null)} />
      )}
    </section>
  );
}

function describe(member: MemberState, room: RoomState): string {
  return [
    isMe(member) && t("room.you"),
    member.player === room.host && t("room.host"),
    member.level && tOr(`room.level_${member.level}`, member.level),
    member.role === "watcher" && t("room.watching"),
    member.away && t("room.away"),
    member.muted && t("room.muted_member"),
    member.wants_rematch && t("room.ready"),
    member.hints && t("room.has_hints"),
    member.head_start && t("room.has_head_start", { time: span(member.head_start) }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** A bot is easily added again, so it goes at one tap. */
function HostButton(props: { member: MemberState; onChoose(player: string): void }) {
  const { player, label: name, level, role, muted } = props.member;
  const isRunning = race.value?.results === null;
  if (isMe(props.member) && (isRunning || role !== "racer")) return null;
  return level && !muted ? (
    <Button
      look="quiet"
      icon="remove"
      label={t("room.remove", { name })}
      onPress={() => request({ type: "remove", player })}
    />
  ) : (
    <Button
      look="quiet"
      icon="more"
      label={t("room.options_for", { name })}
      onPress={() => props.onChoose(player)}
    />
  );
}

function AddBot() {
  return (
    <Fold title={t("room.add_bot")}>
      <p class="row even bot-levels">
        {BOT_LEVELS.map((level) => (
          <Button
            key={level}
            look="compact"
            icon="add"
            onPress={() => request({ type: "add_bot", level })}
          >
            {t(`room.level_${level}`)}
          </Button>
        ))}
      </p>
    </Fold>
  );
}
