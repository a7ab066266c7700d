"""Errors, who is asking, and a look at a room from outside."""

from typing import Annotated

from pydantic import Field

from kabal_protocol.causes import Cause
from kabal_protocol.wire.shapes import Shape, StrictShape


class ApiError(Shape):
    """Why a request was refused."""

    reason: str
    """A stable code."""
    detail: str
    """English for a programmer."""
    causes: list[Cause] = Field(default_factory=list)
    """What was wrong with something that was typed."""


class SignedIn(Shape):
    """A player, with a token for this device."""

    player: str
    name: str
    token: str
    """Keep it secret."""


class Me(Shape):
    """Who is asking."""

    player: SignedIn | None
    """Null for a stranger, and for a token that is signed out or banned."""
    banned: bool = Field(default=False, exclude_if=lambda banned: not banned)
    """Only there if true. Any other token that gives no player has been signed out."""
    invite: str | None = Field(default=None, exclude_if=lambda invite: not invite)
    """Only there for a stranger whom a private server has let in: the invitation that works."""


class ServerAddress(Shape):
    """How to make a link that others can open."""

    address: str
    """How a link to this server must start for others to open it."""
    private: bool = False
    """Whether the server asks newcomers for an invitation."""
    invite: str | None = None
    """What such a link has after its `#`, where the operator lets it carry the invitation."""
    temporary: bool = False
    """Whether the address ends when the server stops, so that no link to it is worth keeping."""
    features: list[str] = Field(default_factory=list)
    """What the server offers, as in `welcome`."""


class QrLink(StrictShape):
    """What to make a QR code of."""

    link: Annotated[str, Field(min_length=1, max_length=300)]
    """Any link."""


class QrPicture(Shape):
    """A QR code."""

    picture: str
    """An SVG, as a `data:` address."""


class RoomSummary(Shape):
    """A room as seen from outside."""

    code: str
    host: str
    """The host's name."""
    racers: int
    """How many players are there."""
    running: bool
    """Whether a race is on."""
    refusal: str | None = None
    """Why a new player would be kept out, such as `room_locked` or `room_full`."""


class RoomLookup(Shape):
    """What a code leads to."""

    room: RoomSummary | None
    """Null for an unknown code."""
