"""Errors, who is asking, and a look at a room from outside."""

from typing import Annotated

from pydantic import Field

from kabal_protocol.causes import Cause
from kabal_protocol.wire.shapes import Shape, StrictShape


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
    banned: bool = Field(default=False, exclude_if=lambda banned: not banned)
    """Only there if true. Any other token that gives no player has been signed out."""


class ServerAddress(Shape):
    address: str
    """How a link to this server must start for others to open it."""
    private: bool = False
    invite: str | None = None
    """What such a link has after its `#`, where the operator lets it carry the invitation."""


class QrLink(StrictShape):
    link: Annotated[str, Field(min_length=1, max_length=300)]


class QrPicture(Shape):
    picture: str
    """An SVG, as a `data:` address."""


class RoomSummary(Shape):
    code: str
    host: str
    """The host's name."""
    racers: int
    running: bool


class RoomLookup(Shape):
    room: RoomSummary | None
