"""How a room's match starts, gains a race and ends. Every transition is safe to repeat.

A room only lists its match's races. `StoredRooms.save` copies that list to a key that outlasts
the room, in the step that changes it, so a match ends once, as a race does.
"""

from dataclasses import replace

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.matches import MatchChoice
from kabal_protocol.wire.shapes import Millis
from kabal_server.play.races.match import Match
from kabal_server.play.rooms import party, teams
from kabal_server.play.rooms.room import MOST_REMEMBERED, Member, Room

AWAY_WAIT_MS = 5 * 60_000
"""How long a match waits between races while nobody has anyone to race: time to fetch a coffee."""


def choose(room: Room, by: str, choice: MatchChoice | None) -> Room:
    room.check_host(by)
    check_may_begin(room)
    return with_next(room, choice)


def with_next(room: Room, choice: MatchChoice | None) -> Room:
    return party.with_its_rules(replace(room, next_match=choice))


def check_may_begin(room: Room) -> None:
    if room.mode.is_solo:
        raise Refused(Reason.ROOM_PRIVATE)
    if room.running_match:
        raise Refused(Reason.MATCH_RUNNING)


def begin(room: Room, id: str, choice: MatchChoice, pause_ms: int, now: Millis) -> Room:
    """In the step that starts its first race."""
    check_may_begin(room)
    match = Match(
        id=id,
        group=room.group,
        of=choice.races,
        handicaps=choice.handicaps,
        party=choice.party,
        teams=teams.at_the_start(room, choice.teams),
        pause_ms=pause_ms,
        started_at=now,
    )
    # The lobby's choice stays for another match. One that it never showed is not repeated.
    is_shown = choice == room.next_match or choice.party
    return with_next(replace(room, match=match, teams=match.teams), choice if is_shown else None)


def begin_as_shown(room: Room, id: str, pause_ms: int, now: Millis) -> Room:
    """In the step that starts a race by votes."""
    if room.next_match and not room.running_match:
        return begin(room, id, room.next_match, pause_ms, now)
    return forget_ended(room, now)


def forget_ended(room: Room, now: Millis) -> Room:
    """In the step that starts a race. The room's own points, which a match hides, start afresh."""
    if room.match is None or room.running_match:
        return room
    members = {id: replace(member, points=0) for id, member in room.members.items()}
    return replace(room, match=None, members=members, departed=dict.fromkeys(room.departed, 0))


def add_race(room: Room, race: str, ended_at: Millis) -> Room:
    match = room.running_match
    if match is None or race in match.races:
        return room
    room = replace(room, match=replace(match, races=(*match.races, race)))
    is_last = len(match.races) + 1 == match.of
    return end(room, ended_at) if is_last else wait_for_others(room, ended_at)


def wait_for_others(room: Room, now: Millis) -> Room:
    due = _wait_ends(room)
    until = due if due and now < due else None
    return room if until == room.waits_until else replace(room, waits_until=until)


def next_race_at(room: Room) -> Millis | None:
    """When the pause for the standings is over, and any wait for those who are away."""
    match, race = room.running_match, room.race
    if not (match and match.goes_by_itself and race and race.closed_at) or room.is_racing:
        return None
    return max(race.closed_at + match.pause_ms, room.waits_until or 0)


def go_on(room: Room, now: Millis) -> Room:
    """After the pause, everyone is taken to want the next race. With nobody left, it is over."""
    due = next_race_at(room)
    if due is None or now < due:
        return room
    if not players_here(room):
        return end(room, now)
    for member in room.members.values():
        if member.role == "racer" and (member.is_here or member.is_awaited):
            room = room.with_member(replace(member, wants_rematch=True))
    return room


def players_here(room: Room) -> list[Member]:
    """Between a match's races, not a page that has stood idle through one that others played."""
    here = [member for member in room.members.values() if member.role == "racer" and member.is_here]
    race = room.race
    if not (room.running_match and race and race.results):
        return here
    idle = {it.player for it in race.results if not (it.moves or it.finish)}
    if len(idle) == len(race.results):
        return here
    return [
        member
        for member in here
        if member.player not in idle
        or member.wants_rematch
        or member.present_since > race.starts_at
    ]


def set_removed(room: Room, player: str, *, removed: bool) -> Room:
    """Someone who is thrown out of a running match is out of its standings too."""
    match = room.running_match
    if match is None or removed == (player in match.removed):
        return room
    others = tuple(other for other in match.removed if other != player)
    players = (*others, player)[-MOST_REMEMBERED:] if removed else others
    return replace(room, match=replace(match, removed=players))


def end_early(room: Room, by: str, match: str, now: Millis) -> Room:
    """A race that is running goes on, outside the match."""
    room.check_host(by)
    if room.match is None or room.match.id != match:
        return room
    room.check_unscheduled()
    return end(room, now)


def end(room: Room, now: Millis) -> Room:
    match = room.running_match
    return replace(room, match=replace(match, ended_at=now), waits_until=None) if match else room


def abandoned_at(room: Room, idle_ms: int) -> Millis | None:
    """When a match that waits for its next race has waited long enough."""
    if room.running_match is None or room.race is None or room.race.closed_at is None:
        return None
    return room.race.closed_at + idle_ms


def end_if_abandoned(room: Room, idle_ms: int, now: Millis) -> Room:
    due = abandoned_at(room, idle_ms)
    return end(room, now) if due is not None and due <= now and not room.is_racing else room


def _wait_ends(room: Room) -> Millis | None:
    """Only for those who were in the latest race, so that a match waits once for each absence."""
    race = room.race
    if room.running_match is None or race is None or race.closed_at is None or room.is_racing:
        return None
    here = players_here(room)
    if sum(member.kind == "person" for member in here) > 1:
        return None
    went = [
        member.away_since
        for member in room.members.values()
        if member.away_since is not None and race.seat_of(member.player) is not None
        if member.kind == "person" or not here
    ]
    return max(race.closed_at, *went) + AWAY_WAIT_MS if went else None
