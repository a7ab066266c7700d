"""Errors, who is asking, and a look at a room from outside."""

from pydantic import Field

from kabal_protocol.causes import Cause
from kabal_protocol.wire.shapes import Shape


class ApiError(Shape):
    reason: str
    detail: str
    causes: list[Cause] = Field(default_factory=list)


class SignedIn(Shape):
    player: str
    name: str
    token: str


class Me(Shape):
    player: SignedIn | None


class ServerAddress(Shape):
    address: str
    """How a link to this server must start for others to open it."""


class RoomSummary(Shape):
    code: str
    host: str
    """The host's name."""
    racers: int
    running: bool


class RoomLookup(Shape):
    room: RoomSummary | None
