"""A jump of the clock that has turned out to be false: see store/clock.py."""

from typing import NamedTuple

from kabal_protocol.wire.shapes import Millis


class Jump(NamedTuple):
    began: Millis
    set_back_ms: int
    now: Millis
    """Whatever is dated later than this was dated by the wrong clock."""

    def true_time(self, moment: Millis) -> Millis:
        return max(moment - self.set_back_ms, self.began) if moment > self.now else moment
