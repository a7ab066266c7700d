"""How a player gets back to their results on a device that does not know them."""

from typing import Literal

from kabal_protocol.api.basics import SignedIn
from kabal_protocol.api.operator import ListedPlayer
from kabal_protocol.wire.shapes import Millis, Shape, StrictShape


class NameLookup(Shape):
    """Whether a name is in use."""

    known: bool
    """Whether a player has that name, in any case."""


class ShortCode(Shape):
    """A code that signs another device in."""

    code: str
    """For `POST /api/link`, which takes it in any case, with or without its dash."""
    url: str
    """The same as a link, for a QR code."""
    minutes: int
    """How long it works. It works once."""


class Asked(Shape):
    """A request for a way back. It looks the same whether or not anyone has the name."""

    number: str
    """The operator sees it too, and can ask the player for it."""
    secret: str
    """Fetches the answer. Only its hash is stored."""


class Answer(Shape):
    """The operator's answer to a request for a way back."""

    state: Literal["waiting", "approved", "declined", "expired"]
    """A request expires after three days, and so does its answer."""
    player: SignedIn | None = None
    """Once approved."""


class WaitingRequest(Shape):
    number: str
    name: str
    """As the asker typed it."""
    system: str
    """Such as `iPhone`, as their browser said."""
    asked_at: Millis
    players: list[ListedPlayer]
    """Those with that name, the oldest first."""


class ApprovedRequest(Shape):
    number: str
    name: str
    """Of the player that it gives."""


class WaitingRequests(Shape):
    total: int
    requests: list[WaitingRequest]
    """The newest first."""
    approved: list[ApprovedRequest]
    """Each yes that can still be taken back, the newest request first."""
    former_address: str | None = None
    """For a while after the server's address has changed."""


class ChosenPlayer(StrictShape):
    player: str
