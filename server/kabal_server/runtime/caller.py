"""Where a request comes from."""

from dataclasses import dataclass

from kabal_protocol.wire.shapes import Reach


@dataclass(frozen=True, slots=True)
class Caller:
    address: str
    """What limits are counted against."""
    origin: str
    """Where the caller's browser thinks it is."""
    links_start: str
    reach: Reach
