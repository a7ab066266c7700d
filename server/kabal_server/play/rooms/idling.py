"""A race in a match does not stay open for a page that nobody is playing on.

Moves are stored beside the room, so it has to ask: once all that it waits for may be idle.
"""

from collections.abc import Sequence
from dataclasses import replace

from kabal_protocol.wire.shapes import Millis
from kabal_server.play.races.runs import Run
from kabal_server.play.rooms.room import Room, Seat


def next_due(room: Room) -> Millis | None:
    """When the records are to be read. Someone who comes back gets the whole time again."""
    race = room.race
    if race is None or race.first_move_ms is None or race.closed_at is not None:
        return None
    playing = [seat for seat in race.seats if _is_playing(seat)]
    if not playing or any(seat.has_moved for seat in playing):
        return None
    members = filter(None, (room.members.get(seat.player) for seat in playing))
    moments = [*(seat.opens_at for seat in playing), *(it.present_since for it in members)]
    return max(moments) + race.first_move_ms


def is_due(room: Room, now: Millis) -> bool:
    due = next_due(room)
    return due is not None and due <= now


def note_moves(room: Room, runs: Sequence[Run]) -> Room:
    """When it is due, with each seat's record."""
    assert room.race
    seats = tuple(
        replace(seat, has_moved=bool(run.moves))
        for seat, run in zip(room.race.seats, runs, strict=True)
    )
    only_idle_left = not any(seat.has_moved and _is_playing(seat) for seat in seats)
    return replace(room, race=replace(room.race, seats=seats, only_idle_left=only_idle_left))


def _is_playing(seat: Seat) -> bool:
    return not (seat.finish or seat.plan)
