"""What a room's kind means for the screens."""

from kabal_protocol.modes import mode_of
from kabal_protocol.wire.events import RoomState


def is_shared(room: RoomState) -> bool:
    """Whether others can join."""
    return not mode_of(room.kind).is_solo
