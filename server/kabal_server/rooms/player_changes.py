"""A live room holds its players' names, so it must hear of a new name or a removal."""

from dataclasses import replace

from kabal_protocol.wire.shapes import Millis
from kabal_server.players.names import labels_for
from kabal_server.rooms import lobby
from kabal_server.rooms.room import Room


def renamed(room: Room, player: str, name: str) -> Room:
    if member := room.members.get(player):
        room = room.with_member(replace(member, name=name))
    race = room.race
    if race is None or (number := race.seat_of(player)) is None:
        return room
    race = race.with_seat(number, replace(race.seats[number], name=name))
    if race.results:
        names = [seat.name for seat in race.seats]
        labels = labels_for(names)
        results = (
            result.model_copy(update={"name": names[result.seat], "label": labels[result.seat]})
            for result in race.results
        )
        race = replace(race, results=tuple(results))
    return replace(room, race=race)


def expel(room: Room, player: str, now: Millis) -> Room:
    """Take a player out, even in mid-race, and refuse their return."""
    if player in room.removed:
        return room
    return replace(lobby.leave(room, player, now), removed=(*room.removed, player))
