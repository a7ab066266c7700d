"""A room after a step of the clock, which is no part of anybody's time: see store/clock.py."""

from dataclasses import replace

from kabal_protocol.wire.shapes import Millis
from kabal_server.play.rooms.room import Race, Room


def moved(room: Room, by_ms: int, now: Millis) -> Room:
    """As if all that has happened in it had happened so much later."""
    members = {
        id: replace(
            member,
            joined_at=member.joined_at + by_ms,
            present_since=member.present_since + by_ms,
            away_since=member.away_since and member.away_since + by_ms,
        )
        for id, member in room.members.items()
    }
    # A match stays on the day when it began, unless that day has not come.
    match = room.match and replace(room.match, started_at=min(room.match.started_at, now))
    race = room.race and _moved_race(room.race, by_ms)
    tvs = {socket: at + by_ms for socket, at in room.tvs.items()}
    return replace(room, members=members, match=match, race=race, tvs=tvs)


def _moved_race(race: Race, by_ms: int) -> Race:
    return replace(
        race.delayed(by_ms),
        paused_at=race.paused_at and race.paused_at + by_ms,
        resumed_at=race.resumed_at and race.resumed_at + by_ms,
        closed_at=race.closed_at and race.closed_at + by_ms,
    )
