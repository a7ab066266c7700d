"""The TVs that show a room. They are not members: the room lists them only to reach their nodes."""

from collections.abc import Callable
from dataclasses import replace

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Millis
from kabal_server.rooms.room import Room


def add(room: Room, socket: str, most: int, now: Millis) -> Room:
    if room.mode.is_solo:
        raise Refused(Reason.ROOM_PRIVATE)
    if socket not in room.tvs and len(room.tvs) >= most:
        raise Refused(Reason.TOO_MANY_TVS, f"at most {most}")
    return replace(room, tvs={socket: now} | room.tvs)


def drop_closed(room: Room, is_open: Callable[[str, Millis], bool | None]) -> Room:
    kept = {socket: at for socket, at in room.tvs.items() if is_open(socket, at) is not False}
    return room if len(kept) == len(room.tvs) else replace(room, tvs=kept)
