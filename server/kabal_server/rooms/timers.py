"""What happens in a room without anyone asking, and when it next will."""

from collections.abc import Callable
from dataclasses import replace

from kabal_protocol.wire.shapes import Millis
from kabal_server.rooms import racing
from kabal_server.rooms.room import Member, Race, Room

IsConnected = Callable[[Member], bool | None]
"""Whether a member's socket is open, or None when only another node can tell."""


def mark_presence(room: Room, is_connected: IsConnected, now: Millis) -> Room:
    for member in room.members.values():
        connected = is_connected(member) if member.socket else None
        if connected is False and member.is_here:
            room = room.with_member(replace(member, away_since=now))
        elif connected and not member.is_here:
            room = room.with_member(replace(member, away_since=None, present_since=now))
            room = racing.seat_if_expected(room, member.player, now)
    return room


def advance(room: Room, stand_in_ms: int, now: Millis) -> Room:
    race = room.race
    if race and race.closed_at is None:
        race = _advance_race(race, now)
    stand_in = _stand_in(room, stand_in_ms, now)
    if race is room.race and stand_in == room.stand_in:
        return room
    return replace(room, race=race, stand_in=stand_in)


def next_due(room: Room, stand_in_ms: int, now: Millis) -> Millis | None:
    """When some node must next look at the room, in case this one dies first."""
    race = room.race
    if room.awaits_settling or racing.rematch_agreed(room):
        return now + 1000
    moments = [
        member.away_since + stand_in_ms
        for player in (room.host, room.acting_host)
        if (member := room.members.get(player)) and member.away_since is not None
    ]
    moments = [moment for moment in moments if moment > now and not room.mode.is_solo]
    if race and race.closed_at is None:
        moments.append(race.ends_at)
        moments += [
            seat.opens_at + seat.plan.last_ms
            for seat in race.seats
            if seat.plan and seat.plan.finish and not seat.finish
        ]
    return min(moments, default=None)


def _advance_race(race: Race, now: Millis) -> Race:
    # Nobody wants to sit and watch a bot, so the last person to finish ends the race.
    is_over = now >= race.ends_at or all(seat.finish or seat.plan for seat in race.seats)
    played_until = race.ends_at - 1 if is_over else now
    for number, seat in enumerate(race.seats):
        if seat.plan and seat.plan.finish and not seat.finish:
            finishes_at = seat.opens_at + seat.plan.last_ms
            if finishes_at <= played_until:
                race = racing.finish(race, number, seat.plan.finish, finishes_at - race.starts_at)
    return replace(race, closed_at=min(now, race.ends_at)) if is_over else race


def _stand_in(room: Room, stand_in_ms: int, now: Millis) -> str | None:
    def can_host(player: str | None) -> bool:
        member = room.members.get(player or "")
        if member is None:
            return False
        return member.away_since is None or now - member.away_since < stand_in_ms

    if can_host(room.host):
        return None
    if can_host(room.stand_in):
        return room.stand_in
    here = [member for member in room.members.values() if member.is_here]
    return min(here, key=lambda member: member.present_since).player if here else None
