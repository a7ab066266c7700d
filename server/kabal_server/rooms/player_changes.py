"""A live room holds its players' names, so it must hear of a new name or a removal."""

from dataclasses import replace

from kabal_protocol.wire.shapes import Millis
from kabal_server.players.players import Players
from kabal_server.rooms import labels, lobby
from kabal_server.rooms.room import Room
from kabal_server.rooms.rooms import Rooms


def renamed(room: Room, player: str, name: str) -> Room:
    return labels.with_name(room, player, name)


def expel(room: Room, player: str, now: Millis) -> Room:
    """Take a player out, even in mid-race, and refuse their return."""
    room = lobby.shut_out(lobby.leave(room, player, now), player)
    return replace(room, departed={id: n for id, n in room.departed.items() if id != player})


async def number_namesakes(room: Room, rooms: Rooms, players: Players) -> None:
    """After someone has joined the room, or been renamed in it."""
    if labels.namesakes_in(room):
        found = await players.labels(room.members)
        await rooms.change_if_open(room.code, lambda room, now: labels.relabelled(room, found))
