"""Who is in which team. Every transition is safe to repeat."""

from collections import Counter
from dataclasses import replace

from kabal_protocol.reasons import Reason, Refused
from kabal_server.play.races.match import Teams
from kabal_server.play.races.outcomes import BOT
from kabal_server.play.rooms.room import Member, Room


def fill(room: Room) -> Room:
    """Give every racer a team, if the running match or else the next has any."""
    if match := room.running_match:
        count = match.teams.count if match.teams else None
    else:
        count = room.next_match.teams if room.next_match else None
    teams = _filled(room, count)
    return room if teams == room.teams else with_teams(room, teams)


def at_the_start(room: Room, count: int | None) -> Teams | None:
    """As the lobby showed them. If people have gone, the newest make up for it."""
    teams = _filled(room, count)
    if teams is None or teams.is_arranged:
        return teams
    of = dict(teams.of)
    while True:
        sizes = _sizes(room, teams.count, of)
        smallest, largest = min(sizes, key=sizes.__getitem__), max(sizes, key=sizes.__getitem__)
        if sizes[largest] - sizes[smallest] < 2:
            return replace(teams, of=of)
        newest = next(it for it in reversed(_present(room)) if of[it.player] == largest)
        of[newest.player] = smallest


def move(room: Room, by: str, player: str, team: int) -> Room:
    room.check_host_of_many(by)
    teams = room.teams
    if teams is None or team > teams.count:
        raise Refused(Reason.NO_SUCH_TEAM, f"the room has {teams.count if teams else 'no'} teams")
    if room.member(player).role != "racer":
        raise Refused(Reason.NO_SEAT, "a watcher is in no team")
    return with_teams(room, replace(teams, of=teams.of | {player: team}, is_arranged=True))


def with_teams(room: Room, teams: Teams | None) -> Room:
    """A match keeps a copy, since it outlasts its room."""
    match = room.running_match
    return replace(room, teams=teams, match=replace(match, teams=teams) if match else room.match)


def _filled(room: Room, count: int | None) -> Teams | None:
    if count is None:
        return None
    teams = room.teams if room.teams and room.teams.count == count else Teams(count=count, of={})
    # An added bot is forgotten as it leaves, but keeps its line in the match's standings.
    of = {
        id: team
        for id, team in teams.of.items()
        if room.remembers(id) or (room.running_match and id.startswith(BOT))
    }
    newcomers = [it for it in room.members.values() if it.role == "racer" and it.player not in of]
    # Those who are away come last, so that both the present and the whole are even.
    for member in sorted(newcomers, key=lambda it: not _is_present(it)):
        sizes = _sizes(room, count, of) if _is_present(member) else Counter(of.values())
        of[member.player] = min(range(1, count + 1), key=sizes.__getitem__)
    return replace(teams, of=of)


def _sizes(room: Room, count: int, of: dict[str, int]) -> dict[int, int]:
    present = Counter(of.get(member.player) for member in _present(room))
    return {team: present[team] for team in range(1, count + 1)}


def _present(room: Room) -> list[Member]:
    return [it for it in room.members.values() if it.role == "racer" and _is_present(it)]


def _is_present(member: Member) -> bool:
    return member.away_since is None or member.is_awaited
