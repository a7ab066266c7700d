"""Slowing one socket down to its share of messages."""

import time

from kabal_protocol.reasons import Reason, Refused
from kabal_server.settings import Settings


class Throttle:
    """A token bucket, kept as the moment at which it will be full again."""

    __slots__ = (
        "_burst_seconds",
        "_flood_seconds",
        "_full_at",
        "_slowed_since",
        "_token_seconds",
        "has_spare",
    )

    def __init__(self, settings: Settings) -> None:
        self._token_seconds = 1 / settings.messages_per_second if settings.rate_limits else 0
        self._burst_seconds = settings.message_burst / settings.messages_per_second
        self._flood_seconds = settings.flood_seconds
        self._full_at = 0.0
        self._slowed_since: float | None = None
        self.has_spare = False
        """Whether one more token is sure to need no pause."""

    def pause_after(self, tokens: int) -> float:
        """Spend tokens, and say for how many seconds the socket must not be read."""
        now = time.monotonic()
        self._full_at = max(self._full_at, now) + tokens * self._token_seconds
        pause = self._full_at - now - self._burst_seconds
        self.has_spare = pause + self._token_seconds <= 0
        if pause <= 0:
            # A late wake-up refills a few tokens too, which is no sign that the flood has ended.
            if pause < -self._burst_seconds / 2:
                self._slowed_since = None
            return 0
        if self._slowed_since is None:
            self._slowed_since = now
        elif now - self._slowed_since > self._flood_seconds:
            raise Refused(Reason.TOO_FAST, "too many messages for too long")
        return pause
