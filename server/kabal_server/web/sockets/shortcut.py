"""Taking a move in the callback that read it, without waking a task.

Without this, a move costs the node a tenth more CPU, and up to a third more flat out.
"""

import asyncio
from collections.abc import Callable

_BINARY, _MASKED = 0x82, 0x80
_LONGEST_SHORT_FRAME = 125
_HEADER = 6  # Two bytes, and the mask (RFC 6455, 5.2).


class Shortcut(asyncio.Protocol):
    """Stands between a transport and aiohttp, which gets every byte that `take` does not want."""

    __slots__ = ("_aiohttp", "_take", "is_open")

    def __init__(self, transport: asyncio.Transport, take: Callable[[bytes], bool]) -> None:
        protocol = transport.get_protocol()
        assert isinstance(protocol, asyncio.Protocol)
        self._aiohttp = protocol
        self._take = take
        self.is_open = False
        """Set only while the reader waits with nothing to read, so that no frame is overtaken."""
        transport.set_protocol(self)

    def data_received(self, data: bytes) -> None:
        size = len(data) - _HEADER
        # The tail of a frame that came in parts could look like this, but not like a move too.
        is_short_frame = 0 < size <= _LONGEST_SHORT_FRAME and data[1] == _MASKED | size
        if self.is_open and is_short_frame and data[0] == _BINARY:
            mask = (data[2:_HEADER] * 32)[:size]
            if self._take((int.from_bytes(data[_HEADER:]) ^ int.from_bytes(mask)).to_bytes(size)):
                return
        self.is_open = False
        self._aiohttp.data_received(data)

    def eof_received(self) -> bool | None:
        return self._aiohttp.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._aiohttp.connection_lost(exc)

    def pause_writing(self) -> None:
        self._aiohttp.pause_writing()

    def resume_writing(self) -> None:
        self._aiohttp.resume_writing()
