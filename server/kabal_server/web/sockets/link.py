"""A socket's round trip, measured with websocket pings, which every client answers by itself."""

import time

from kabal_protocol.wire.events import LinkState
from kabal_server.web.sockets.sender import Sender

_PING, _STAMP_BYTES = b"\x89\x08", 8
_SAMPLES = 3
_QUICK_MS = 10
"""A round trip under this counts as none, so that it costs a move nothing."""
_SLOW_MS, _NO_LONGER_SLOW_MS = 100, 80
_BEATS_A_PING, _BEATS_A_PING_IF_QUICK = 2, 6


class Link:
    __slots__ = ("_beats", "_is_slow", "_opened", "_samples", "_sender", "round_trip_ms")

    def __init__(self, sender: Sender) -> None:
        self._sender = sender
        self._opened = time.monotonic()
        self._samples: tuple[int, ...] = ()
        self._beats = 0
        self._is_slow = False
        self.round_trip_ms = 0
        """The least of the latest few, since a busy node or client only ever adds to one."""

    def now(self) -> int:
        """Milliseconds since the socket opened."""
        return int((time.monotonic() - self._opened) * 1000)

    def ping(self, then: bytes = b"") -> None:
        """The pong echoes the time. A false one gains no more than a late one."""
        self._beats = 0
        self._sender.write(_PING + self.now().to_bytes(_STAMP_BYTES) + then)

    def beat(self, clock: bytes, *, is_silent: bool) -> None:
        """A pong costs more than a move, so a socket that shows life is seldom asked."""
        self._beats += 1
        most = _BEATS_A_PING if self.round_trip_ms else _BEATS_A_PING_IF_QUICK
        if is_silent or self._beats >= most:
            self.ping(then=clock)
        else:
            self._sender.write(clock)

    def hear_pong(self, stamp: bytes) -> None:
        sample = self.now() - int.from_bytes(stamp)
        if len(stamp) != _STAMP_BYTES or sample < 0:
            return
        self._samples = (sample, *self._samples[: _SAMPLES - 1])
        least = min(self._samples)
        self.round_trip_ms = least if least >= _QUICK_MS else 0
        if sample >= _QUICK_MS and (len(self._samples) < _SAMPLES or sample > 2 * least):
            self.ping()  # A new link, or one that may have turned slow: find out now.
        elif self._is_slow != (least >= (_NO_LONGER_SLOW_MS if self._is_slow else _SLOW_MS)):
            self._is_slow = not self._is_slow
            self._sender.send(LinkState(slow=self._is_slow))
