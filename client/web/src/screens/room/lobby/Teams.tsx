/** A party's part of the list of players: its teams, and made-up names for all. */

import { iAmHost } from "../../../session/state";
import { Button } from "../../../ui/Button";
import { Switch } from "../../../ui/Choice";
import { Team, teamName } from "../../../ui/Team";
import { request } from "../../../wire/connection";
import type { MemberState, RoomState } from "../../../wire/messages";
import { activeLanguage, t } from "../../../words/wording";
import { useWanted } from "./useWanted";

export function Teams({ room, count }: { room: RoomState; count: number }) {
  const teams = Array.from({ length: count }, (_, index) => index + 1);
  return (
    <>
      <p class="team-sizes row">
        {teams.map((team) => (
          <span key={team}>
            <Team team={team} />
            <b class="figure">{room.members.filter((each) => each.team === team).length}</b>
          </span>
        ))}
      </p>
      {iAmHost.value && count > 0 && <p class="soft small">{t("matches.move_how")}</p>}
      {iAmHost.value && <MadeUpNames room={room} />}
    </>
  );
}

function MadeUpNames({ room }: { room: RoomState }) {
  const [{ language }, change] = useWanted({ language: room.made_up_names }, (all) => ({
    type: "make_up_names",
    ...all,
  }));
  return (
    <Switch
      label={t("matches.make_up_names")}
      on={language !== null}
      onChange={(on) => change({ language: on ? activeLanguage.value : null })}
    />
  );
}

/** The host's tap moves the player to the next team. Of two, a double tap would move them back. */
export function TeamBadge({ member, count }: { member: MemberState; count: number }) {
  const { player, label: name } = member;
  const team = member.team ?? 1;
  const emblem = <Team team={team} short />;
  return iAmHost.value ? (
    <Button
      look="quiet round"
      label={t("matches.move_from_team", { name, team: teamName(team) })}
      repeats={count > 2}
      onPress={() => request({ type: "set_team", player, team: (team % count) + 1 })}
    >
      {emblem}
    </Button>
  ) : (
    emblem
  );
}
