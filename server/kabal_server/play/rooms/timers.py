"""What happens in a room without anyone asking, and when it next will."""

from collections.abc import Callable
from dataclasses import replace

from kabal_protocol.credit import MOST_PERCENT
from kabal_protocol.wire.shapes import Millis
from kabal_server.play.rooms import (
    idling,
    lobby,
    made_up_names,
    match_play,
    party,
    pausing,
    racing,
    teams,
)
from kabal_server.play.rooms.room import Member, Race, Room, Seat

VOTE_GRACE_MS = 8000
"""How long a rematch waits for a racer who has gone: enough for a reload or a change of network."""

IsConnected = Callable[[Member], bool | None]
"""Whether a member's socket is open, or None when only another node can tell."""


def mark_presence(room: Room, is_connected: IsConnected, now: Millis) -> Room:
    for member in room.members.values():
        connected = is_connected(member) if member.socket else None
        if connected is False and member.is_here:
            room = room.with_member(replace(member, away_since=now, is_awaited=True))
        elif connected and not member.is_here:
            room = room.with_member(
                replace(member, away_since=None, is_awaited=False, present_since=now)
            )
            room = racing.seat_if_expected(room, member.player, now)
    return room


def advance(room: Room, stand_in_ms: int, now: Millis) -> Room:
    room = pausing.advance(room, now)
    race = room.race
    if race and race.closed_at is None:
        early_end = party.race_ends_at(room)
        race = _advance_race(race, now, only_absent_left=early_end is not None and early_end <= now)
        room = room if race is room.race else replace(room, race=race)
    if room.removed and (race is None or race.closed_at is not None):
        room = lobby.finish_removals(room, now)
    for member in room.members.values():
        if member.is_awaited and now >= _grace_ends(member):
            room = room.with_member(replace(member, is_awaited=False))
    if room.finding_deal_until and (room.is_racing or now >= room.finding_deal_until):
        room = replace(room, finding_deal_until=None)
    room = match_play.go_on(match_play.wait_for_others(room, now), now)
    room = teams.fill(made_up_names.fill(room))
    stand_in = _stand_in(room, stand_in_ms, now)
    return room if stand_in == room.stand_in else replace(room, stand_in=stand_in)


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
    if any(member.wants_rematch for member in room.members.values()):
        moments += [_grace_ends(member) for member in room.members.values() if member.is_awaited]
    moments = [moment for moment in moments if moment > now and not room.mode.is_solo]
    moments += filter(
        None, [match_play.next_race_at(room), pausing.next_due(room), room.finding_deal_until]
    )
    moments += filter(None, [room.waits_until, idling.next_due(room), party.race_ends_at(room)])
    if race and race.closed_at is None and race.paused_at is None:
        moments.append(race.ends_at)
        if pausing.pauses_by_itself(room):  # If its node dies, nobody else has the room open.
            moments.append(now + pausing.AWAY_MS)
        moments += [_unbeatable_at(race, seat) for seat in race.seats if seat.provisional]
        moments += [
            seat.opens_at + seat.plan.last_ms
            for seat in race.seats
            if seat.plan and seat.plan.finish and not seat.finish
        ]
    return min(moments, default=None)


def _grace_ends(member: Member) -> Millis:
    return (member.away_since or 0) + VOTE_GRACE_MS


def _advance_race(race: Race, now: Millis, *, only_absent_left: bool) -> Race:
    # Nobody wants to sit and watch a bot, so the last person to finish ends the race.
    is_late = now >= race.ends_at and race.paused_at is None
    is_done = all(seat.finish or seat.plan for seat in race.seats)
    is_over = is_late or is_done or race.only_idle_left or only_absent_left
    played_until = race.ends_at - 1 if is_over else now
    for number, seat in enumerate(race.seats):
        if seat.plan and seat.plan.finish and not seat.finish:
            finishes_at = seat.opens_at + seat.plan.last_ms
            if finishes_at <= played_until:
                race = racing.finish(race, number, seat.plan.finish, finishes_at - race.starts_at)
    for number, seat in enumerate(race.seats):
        if seat.provisional and (is_over or now >= _unbeatable_at(race, seat)):
            race = race.with_seat(number, replace(seat, provisional=False))
    return replace(race, closed_at=min(now, race.ends_at)) if is_over else race


def _unbeatable_at(race: Race, winner: Seat) -> Millis:
    """When the playing time of everyone who plays on has passed this one. It never falls."""
    time_ms = winner.finish_ms or 0
    by_the_cap = time_ms * 100 // (100 - MOST_PERCENT) + 1
    return race.starts_at + min(time_ms + race.most_owed_ms, by_the_cap)


def _stand_in(room: Room, stand_in_ms: int, now: Millis) -> str | None:
    def can_host(player: str | None) -> bool:
        member = room.members.get(player or "")
        if member is None:
            return False
        return member.away_since is None or now - member.away_since < stand_in_ms

    if can_host(room.host) or party.needs_no_stand_in(room):
        return None
    best = next((member for member in lobby.possible_hosts(room) if member.is_here), None)
    if room.stand_in and can_host(room.stand_in):
        is_watcher = room.members[room.stand_in].role != "racer"
        if not (is_watcher and best and best.role == "racer"):
            return room.stand_in
    return best.player if best else None
