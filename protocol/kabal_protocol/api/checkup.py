"""What `kabal doctor` asks a server. Anyone may read it, so it has codes and no figures."""

from typing import Literal

from kabal_protocol.wire.shapes import Shape

Forwarding = Literal["none", "believed", "ignored"]


class Checkup(Shape):
    origin: str
    """Where the server takes this request to have been sent."""
    public_url: str | None
    forwarding: Forwarding
    """What became of this request's `X-Forwarded-For`."""
    proxy: str | None
    """The address that is not trusted, if it is loopback. Any other is named only in the log."""
    store: list[str]
    """Codes of what is wrong with the store."""
