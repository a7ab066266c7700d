"""How long one racer has waited for cards to cross their link."""

from kabal_protocol.credit import MOST_A_WAIT_MS


class Waits:
    """Cards that are sent can be answered one round trip later.

    A move that comes sooner was made without them, so the racer was playing until then, and only
    the rest of the round trip is a wait. Times are in milliseconds, by any steady clock.
    """

    __slots__ = ("_due", "_soonest", "owed_ms", "waited_ms")

    def __init__(self, waited_ms: int = 0) -> None:
        self.waited_ms = waited_ms
        """In all, before the latest move."""
        self.owed_ms = waited_ms
        """The most that this can be at the next move."""
        self._due = self._soonest = 0

    def cards_sent(self, now: int, round_trip_ms: int) -> None:
        wait_ms = min(round_trip_ms, MOST_A_WAIT_MS)
        self.owed_ms = self.waited_ms + wait_ms
        self._due = now + wait_ms
        self._soonest = self._due - wait_ms // 4  # With jitter, an answer can be a little early.

    def moved(self, now: int) -> None:
        if now < self._soonest:
            self.owed_ms = self.waited_ms + self._due - now
        elif self.owed_ms > self.waited_ms:
            self.waited_ms = self.owed_ms = self.owed_ms - max(0, self._due - now)
