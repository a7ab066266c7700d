"""What a room's kind means for the screens."""

from kabal_protocol.wire.events import RoomState


def is_shared(room: RoomState) -> bool:
    """Whether others can join. A kind that only a newer server knows is shown as a race."""
    return room.kind not in ("practice", "daily", "ghost")
