"""Having one device told of its player's news while the page is closed."""

from typing import Annotated

from pydantic import Field

from kabal_protocol.wire.shapes import Shape, StrictShape

_Key = Annotated[str, Field(max_length=100, repr=False)]


class PushKeys(StrictShape):
    """What a push is encrypted with, in base64url."""

    p256dh: _Key
    """The browser's public key."""
    auth: _Key
    """Its secret of 16 bytes."""


class PushSubscription(StrictShape):
    """As a browser's `PushSubscription.toJSON()` gives it."""

    endpoint: Annotated[str, Field(max_length=2000, repr=False)]
    """At a browser's own push service, or an origin in `KABAL_PUSH_ORIGINS`."""
    keys: PushKeys
    """The browser's own."""
    language: Annotated[str, Field(max_length=35)] | None = None
    """Such as `nb`. Without it, `Accept-Language` decides."""


class PushState(Shape):
    """Push on the asking device."""

    on: bool
    """Whether this token has a subscription."""
    key: str
    """The server's public key, for a browser's `applicationServerKey`."""
