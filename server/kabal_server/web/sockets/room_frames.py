"""The frames that tell of one state of a room, each made once for all the sockets that need it."""

from functools import cached_property

from kabal_protocol.wire.room_changes import Fields, changes_between
from kabal_server.play.rooms.public_state import public_state_of
from kabal_server.play.rooms.room import Room
from kabal_server.web.sockets.sender import frame_of_fields


class RoomFrames:
    def __init__(self, room: Room, revision: int) -> None:
        self._room = room
        self.revision = revision
        self._wholes: dict[tuple[bool, bool], bytes] = {}
        self._changes: dict[int, bytes] = {}

    @cached_property
    def _state(self) -> Fields:
        """As a guest sees it. A room's group never changes, so the changes are the same for all."""
        return public_state_of(self._room).model_dump()

    def whole(self, *, in_group: bool, with_revision: bool) -> bytes:
        if (in_group, with_revision) not in self._wholes:
            state = self._state | ({"group": self._room.group} if in_group else {})
            revision = {"revision": self.revision} if with_revision else {}
            self._wholes[in_group, with_revision] = frame_of_fields(state | revision)
        return self._wholes[in_group, with_revision]

    def changes_since(self, base: "RoomFrames") -> bytes:
        """Empty when nothing that a client can see has changed."""
        if base.revision not in self._changes:
            changes = changes_between(base._state, self._state)
            fields = {
                "type": "room_changes",
                "base": base.revision,
                "revision": self.revision,
                "changes": changes,
            }
            self._changes[base.revision] = frame_of_fields(fields) if changes else b""
        return self._changes[base.revision]
