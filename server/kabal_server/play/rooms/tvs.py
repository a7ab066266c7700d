"""The TVs that show a room. They are not members: the room lists them only to reach their nodes."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Millis
from kabal_server.play.rooms.room import Room


@dataclass(frozen=True, slots=True)
class Viewer:
    """What is known of the browser that a TV runs in."""

    tab: str | None = None
    player: str | None = None
    in_group: bool = False

    def is_removed_from(self, room: Room) -> bool:
        return self.player in room.removed and not self.in_group

    def is_known_to(self, room: Room) -> bool:
        has_been_in = self.player in room.members or self.player in room.departed
        return has_been_in or self.in_group or self.tab in room.known_tvs


def add(room: Room, socket: str, viewer: Viewer, most: int, now: Millis) -> Room:
    if room.mode.is_solo:
        raise Refused(Reason.ROOM_PRIVATE)
    if viewer.is_removed_from(room):
        raise Refused(Reason.REMOVED)
    if room.is_locked and not viewer.is_known_to(room):
        raise Refused(Reason.ROOM_LOCKED)
    if socket not in room.tvs and len(room.tvs) >= most:
        raise Refused(Reason.TOO_MANY_TVS, f"at most {most}")
    if viewer.tab and viewer.tab not in room.known_tvs:
        room = replace(room, known_tvs=(*room.known_tvs, viewer.tab)[-most:])
    return replace(room, tvs={socket: now} | room.tvs)


def drop_closed(room: Room, is_open: Callable[[str, Millis], bool | None]) -> Room:
    kept = {socket: at for socket, at in room.tvs.items() if is_open(socket, at) is not False}
    return room if len(kept) == len(room.tvs) else replace(room, tvs=kept)
