"""Pausing a game alone. Every transition is safe to repeat.

When play goes on, the race's start and end move forward by the length of the pause. Each move is
timed from that start, so nothing that reads a record has to know that there was a pause.
"""

from dataclasses import replace

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Millis
from kabal_server.play.rooms.room import Race, Room

KEPT_MS = 7 * 24 * 60 * 60 * 1000
"""How long a paused game waits. It then ends as one that was left to run out."""
AWAY_MS = 30_000
"""A page may be killed before it can ask for a pause. A change of network takes less than this."""
_ON_ITS_WAY_MS = 2000
"""A request for a pause that is no older than this has not waited for a connection."""


def is_pausable(room: Room) -> bool:
    """Unranked, with nobody else in it, and with no way in for anybody."""
    race = room.race
    return bool(race and room.mode.is_solo and race.kind.unranked and len(race.seats) == 1)


def is_unfinished(room: Room) -> bool:
    race = room.race
    return bool(race and is_pausable(room) and race.closed_at is None and not race.seats[0].finish)


def pauses_by_itself(room: Room) -> bool:
    return room.pauses_when_away and is_unfinished(room)


def check_pausable(room: Room, race_id: str) -> Race:
    race = room.running_race(race_id)
    if not is_pausable(room):
        why = "others can be in it" if race.kind.unranked else "it is ranked"
        raise Refused(Reason.CANNOT_PAUSE, why)
    return race


def pause(room: Room, race_id: str, at: Millis | None, last_move_ms: int, now: Millis) -> Room:
    """`at` is when the player stopped, for a request that had to wait for a connection."""
    race = check_pausable(room, race_id)
    if race.paused_at is not None and (at is None or not race.is_pause_assumed):
        return room
    # A pause that began before the latest one ended has been left out already.
    if at is None or not race.resumed_at <= at < now - _ON_ITS_WAY_MS:
        at = now
    at = max(min(at, race.ends_at - 1), race.starts_at + last_move_ms)
    is_doubtful = race.has_doubtful_time or at < now
    race = replace(race, paused_at=at, is_pause_assumed=False, has_doubtful_time=is_doubtful)
    return replace(room, race=race)


def interrupted(room: Room, back_at: Millis) -> Room:
    """The server has been away, and the player cannot be expected to have waited for it."""
    race = room.race
    if race is None or race.paused_at is not None or not pauses_by_itself(room):
        return room
    return replace(room, race=replace(race, paused_at=max(back_at, race.starts_at)))


def resume(room: Room, race_id: str, now: Millis) -> Room:
    return replace(room, race=resumed(check_pausable(room, race_id), now))


def resumed(race: Race, now: Millis) -> Race:
    if race.paused_at is None:
        return race
    pause_ms = max(0, now - race.paused_at)  # One that was asked for in a countdown begins later.
    return replace(
        race.delayed(pause_ms),
        paused_at=None,
        is_pause_assumed=False,
        has_doubtful_time=race.has_doubtful_time or race.is_pause_assumed,
        resumed_at=now,
    )


def joined(room: Room, now: Millis, *, shows_pauses: bool, is_same_tab: bool = False) -> Room:
    """A client that knows nothing of pauses would show the cards and a wrong clock."""
    if not room.mode.is_solo:
        return room
    race = room.race
    if race and race.is_pause_assumed and is_same_tab and now < race.ends_at:
        # Only the connection was gone: the cards were on the screen, and its clock ran.
        room = replace(room, race=replace(race, paused_at=None, is_pause_assumed=False))
    if shows_pauses:
        return replace(room, pauses_when_away=True)
    return replace(room, race=room.race and resumed(room.race, now))


def advance(room: Room, now: Millis) -> Room:
    while (due := next_due(room)) is not None and now >= due:
        race = room.race
        assert race
        if race.paused_at is None:
            went_at = max(due - AWAY_MS, race.starts_at)
            race = replace(race, paused_at=went_at, is_pause_assumed=True)
        else:
            race = replace(resumed(race, now), closed_at=now)
        room = replace(room, race=race)
    return room


def next_due(room: Room) -> Millis | None:
    """When a paused game ends, or one whose player has gone is paused."""
    race = room.race
    if race is None or not is_unfinished(room):
        return None
    if race.paused_at is not None:
        return race.paused_at + KEPT_MS
    player = room.members.get(race.seats[0].player)
    if not room.pauses_when_away or player is None or player.away_since is None:
        return None
    due = max(player.away_since, race.resumed_at) + AWAY_MS
    return due if due < race.ends_at else None
