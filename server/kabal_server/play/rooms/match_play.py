"""How a room's match starts, gains a race and ends. Every transition is safe to repeat.

A room only lists its match's races. `StoredRooms.save` copies that list to a key that outlasts
the room, in the step that changes it, so a match ends once, as a race does.
"""

from dataclasses import replace

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.matches import MatchChoice
from kabal_protocol.wire.shapes import Millis
from kabal_server.play.races.match import Match
from kabal_server.play.rooms.room import Room


def choose(room: Room, by: str, choice: MatchChoice | None) -> Room:
    room.check_host(by)
    check_may_begin(room)
    return replace(room, next_match=choice)


def check_may_begin(room: Room) -> None:
    if room.mode.is_solo:
        raise Refused(Reason.ROOM_PRIVATE)
    if room.running_match:
        raise Refused(Reason.MATCH_RUNNING)


def begin(room: Room, id: str, choice: MatchChoice, now: Millis) -> Room:
    """In the step that starts its first race."""
    check_may_begin(room)
    match = Match(
        id=id, group=room.group, of=choice.races, handicaps=choice.handicaps, started_at=now
    )
    return replace(room, match=match, next_match=choice if choice.races > 1 else None)


def add_race(room: Room, race: str, ended_at: Millis) -> Room:
    match = room.running_match
    if match is None or race in match.races:
        return room
    room = replace(room, match=replace(match, races=(*match.races, race)))
    return end(room, ended_at) if len(match.races) + 1 == match.of else room


def end_early(room: Room, by: str, match: str, now: Millis) -> Room:
    """A race that is running goes on, outside the match."""
    room.check_host(by)
    if room.match is None or room.match.id != match:
        return room
    room.check_unscheduled()
    return end(room, now)


def end(room: Room, now: Millis) -> Room:
    match = room.running_match
    return replace(room, match=replace(match, ended_at=now)) if match else room


def abandoned_at(room: Room, idle_ms: int) -> Millis | None:
    """When a match that waits for its next race has waited long enough."""
    if room.running_match is None or room.race is None or room.race.closed_at is None:
        return None
    return room.race.closed_at + idle_ms


def end_if_abandoned(room: Room, idle_ms: int, now: Millis) -> Room:
    due = abandoned_at(room, idle_ms)
    return end(room, now) if due is not None and due <= now and not room.is_racing else room
