"""A live room holds its players' names, so it must hear of a new name or a removal."""

from collections.abc import Sequence
from dataclasses import replace

from kabal_protocol.wire.shapes import Millis
from kabal_server.play.races.outcomes import GHOST_OF
from kabal_server.play.rooms import labels, lobby
from kabal_server.play.rooms.room import Room
from kabal_server.play.rooms.rooms import Rooms
from kabal_server.players.players import Players


def renamed(room: Room, ids: Sequence[str], name: str) -> Room:
    """`ids` are all that one player has had. A ghost has its runner's name."""
    for id in ids:
        room = labels.with_name(labels.with_name(room, id, name), GHOST_OF + id, name)
    return room


def cut_off(room: Room, player: str) -> Room:
    """Take the member from their socket. It connects again, if its token is still good."""
    member = room.members.get(player)
    if member is None or not member.is_here:
        return room
    return room.with_member(replace(member, socket=f"{member.node}:0"))


def expel(room: Room, player: str, now: Millis) -> Room:
    """For good, so the host is not offered to let them back in."""
    room = lobby.throw_out(room, player, now)
    return replace(room, departed={id: n for id, n in room.departed.items() if id != player})


async def number_namesakes(room: Room, rooms: Rooms, players: Players) -> None:
    """After someone has joined the room, or been renamed in it."""
    if labels.namesakes_in(room):
        found = await players.shown(room.members)
        await rooms.change_if_open(room.code, lambda room, now: labels.relabelled(room, found))
