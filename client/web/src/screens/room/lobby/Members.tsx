import { useState } from "preact/hooks";
import { iAmHost, myMember } from "../../../session/state";
import { Button } from "../../../ui/Button";
import { Avatar, RacerName } from "../../../ui/Racer";
import { whenNeeded } from "../../../ui/whenNeeded";
import { request } from "../../../wire/connection";
import { isMe } from "../../../wire/me";
import type { MemberState, RoomState } from "../../../wire/messages";
import { noteOf, span } from "../../../words/format";
import { activeLanguage, t, tOr } from "../../../words/wording";
import { isScheduled, matchAhead } from "./Match";

const hosting = () => import("./Hosting");
const teams = () => import("./Teams");
const AddBot = whenNeeded(async () => ({ default: (await hosting()).AddBot }));
const MemberOptions = whenNeeded(async () => ({ default: (await hosting()).MemberOptions }));
const Removed = whenNeeded(async () => ({ default: (await hosting()).Removed }));
const Teams = whenNeeded(async () => ({ default: (await teams()).Teams }));
const TeamBadge = whenNeeded(async () => ({ default: (await teams()).TeamBadge }));

/** Who is here. The host also looks after names and teams here, in the lobby or in mid-race. */
export function Members({ room }: { room: RoomState }) {
  const [chosen, choose] = useState<string | null>(null);
  const [isAddingBot, setAddingBot] = useState(false);
  const isHost = iAmHost.value;
  const mayHelp = !isScheduled(room) && room.race?.results !== null;
  const teamCount = matchAhead(room)?.teams ?? 0;
  const picked = room.members.find(({ player }) => player === chosen);
  return (
    <section class={isHost ? "members hosted" : "members"}>
      <header class="room-heading">
        <h2>
          {t("room.who_is_here")} <span class="soft figure">{room.members.length}</span>
        </h2>
        {isHost && mayHelp && (
          <Button look="quiet compact" icon="add" onPress={() => setAddingBot(true)}>
            {t("room.add_bot")}
          </Button>
        )}
      </header>
      {(teamCount > 0 || room.made_up_names) && <Teams room={room} count={teamCount} />}
      <ul>
        {inOrder(room.members).map((member) => (
          <li key={member.player} class={member.away ? "away" : ""}>
            {teamCount > 0 && member.team ? (
              <TeamBadge member={member} count={teamCount} />
            ) : (
              <Avatar who={member} />
            )}
            <div>
              <RacerName label={member.label} kind={member.kind} />
              <p class="soft small">{describe(member, room)}</p>
            </div>
            {isHost && !member.level && !room.made_up_names && <ReplaceName member={member} />}
            {isHost && (mayHelp || !isMe(member)) && <Options member={member} onChoose={choose} />}
          </li>
        ))}
      </ul>
      {isHost && room.removed?.length > 0 && <Removed players={room.removed} />}
      {isHost && isAddingBot && <AddBot onClose={() => setAddingBot(false)} />}
      {isHost && picked && (
        <MemberOptions member={picked} mayHelp={mayHelp} onClose={() => choose(null)} />
      )}
    </section>
  );
}

/** A host reads each new name, so those come first. A guest looks for their name and team. */
function inOrder(members: MemberState[]): MemberState[] {
  if (iAmHost.value) return [...members].sort((a, b) => b.newness - a.newness);
  const mine = myMember.value;
  const place = (member: MemberState) =>
    member === mine && mine.team ? -1 : member.team === mine?.team ? 0 : (member.team ?? 9);
  return [...members].sort((a, b) => place(a) - place(b));
}

function describe(member: MemberState, room: RoomState): string {
  return noteOf(
    isMe(member) && t("room.you"),
    member.player === room.host && t("room.host"),
    member.level && tOr(`room.level_${member.level}`, member.level),
    member.role === "watcher" && t("room.watching"),
    member.away && t("room.away"),
    member.muted && t("room.muted_member"),
    member.wants_rematch && t("room.ready"),
    member.hints && t("room.has_hints"),
    member.head_start && t("room.has_head_start", { time: span(member.head_start) }),
  );
}

function ReplaceName({ member }: { member: MemberState }) {
  const { player, label: name, name_replaced } = member;
  const language = name_replaced ? null : activeLanguage.value;
  return isMe(member) && !name_replaced ? null : (
    <Button
      look="quiet"
      icon={name_replaced ? "undo" : "mask"}
      label={t(name_replaced ? "room.restore_name" : "room.replace_name", { name })}
      onPress={() => request({ type: "replace_name", player, language })}
    />
  );
}

/** A bot is easily added again, so it goes at one tap. */
function Options({ member, onChoose }: { member: MemberState; onChoose(player: string): void }) {
  const { player, label: name, level, role, muted } = member;
  if (isMe(member) && role !== "racer") return null;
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
      onPress={() => onChoose(player)}
    />
  );
}
