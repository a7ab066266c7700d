"""A room's part in a scheduled match: making way for it, and beginning it.

Such a match counts in a season, so whoever happens to be host can neither pick its rules
or deals, give help in it nor end it. Every transition is safe to repeat.
"""

from collections.abc import Collection
from dataclasses import replace

from kabal_protocol.wire.matches import MatchChoice
from kabal_protocol.wire.shapes import Millis
from kabal_server.play.rooms import match_play, racing
from kabal_server.play.rooms.room import Room, Upcoming


def expect(room: Room, upcoming: Upcoming | None) -> Room:
    return replace(room, upcoming=upcoming)


def is_any_here(room: Room, players: Collection[str]) -> bool:
    """Whether one of these would get a seat in a race that started now."""
    return any(
        m.is_here and m.role == "racer" for m in room.members.values() if m.player in players
    )


def make_way(room: Room, now: Millis) -> Room:
    """A casual match ends as it stands, and a casual race gets its last minute."""
    if room.scheduled_match:
        return room
    room = match_play.end(room, now)
    if room.race and room.race.closed_at is None:
        return replace(room, race=racing.in_last_minute(room.race, now))
    return room if room.is_racing else _on_equal_terms(room)


def is_clear(room: Room) -> bool:
    return not (room.is_racing or room.running_match) and room == _on_equal_terms(room)


def begin(room: Room, id: str, pause_ms: int, now: Millis) -> Room:
    """In the step that starts its first race."""
    assert room.upcoming
    match = match_play.begin(room, id, MatchChoice(races=room.upcoming.races), pause_ms, now).match
    assert match
    match = replace(match, scheduled=True, short_notice=room.upcoming.short_notice)
    return replace(room, match=match, upcoming=None)


def _on_equal_terms(room: Room) -> Room:
    if room.is_party:
        room = match_play.with_next(room, None)
    members = {
        id: replace(member, hints=False, head_start=0)
        for id, member in room.members.items()
        if not member.level
    }
    rules = room.planned_rules
    return replace(room, members=members, rules=rules, deal_source="fresh", chosen_deal=None)
