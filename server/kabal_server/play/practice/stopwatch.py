"""The server's own clock on a player's latest game, which decides whether it may set a best."""

from dataclasses import dataclass, replace
from typing import Self

from kabal_protocol.api.practice import PracticeRecord
from kabal_protocol.api.statistics import Untimed
from kabal_protocol.wire.shapes import Millis

_SLACK_MS = 3000
"""How far the two clocks may differ, since the server hears of everything a little late."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Stopwatch:
    record: PracticeRecord
    """As it was when last heard of, for another device to take up."""
    counted_ms: int = 0
    running_since: Millis | None = None
    untimed: Untimed | None = None

    def stopped(self, record: PracticeRecord, now: Millis) -> Self:
        """A pause or a start that went unheard shows here, as two clocks that disagree."""
        counted_ms = self.counted_ms + now - (self.running_since or now)
        agrees = abs(counted_ms - record.played_ms) <= _SLACK_MS and not record.offline
        untimed = self.untimed or (None if agrees else "offline")
        return type(self)(record=record, counted_ms=counted_ms, untimed=untimed)

    def why_untimed(self, ended: PracticeRecord, now: Millis) -> Untimed | None:
        """A result has the time of its last move, so that is the one to hold to this clock."""
        at_last_move = ended.model_copy(update={"played_ms": ended.times_ms[-1]})
        return self.stopped(at_last_move, now).untimed

    def started(self, record: PracticeRecord, now: Millis) -> Self:
        """Another device may have come further."""
        furthest = max(record, self.record, key=lambda it: (len(it.moves), it.played_ms))
        return replace(self.stopped(furthest, now), running_since=now)
