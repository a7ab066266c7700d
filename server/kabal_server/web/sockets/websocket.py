"""A websocket's frames coming in, and its opening and closing.

Its connection is taken from aiohttp, which would hold the request, two parsers and two tasks for
as long as the socket is open: a third of what a player costs a node in memory.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web
from websockets.frames import Frame
from websockets.protocol import SEND_EOF, Protocol, Side, State
from websockets.utils import accept_key

from kabal_protocol.reasons import Reason, Refused

_ACCEPTED = (
    "HTTP/1.1 101 Switching Protocols\r\n"
    "Upgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Accept: {}\r\n\r\n"
)
_BINARY, _MASKED = 0x82, 0x80
_LONGEST_SHORT_FRAME = 125
_HEADER = 6  # Two bytes, and the mask (RFC 6455, 5.2).
_BYTES_AT_A_TIME = 1024  # One read can hold 40,000 frames, and parsing them would stop all moves.
_CLOSING_SECONDS = 2


class WebSocket(asyncio.Protocol):
    __slots__ = ("_frames", "_is_lost", "_parser", "_unread", "_waiter", "shortcut", "transport")

    def __init__(self, request: web.Request, longest_message: int) -> None:
        """Accept the request. Whatever its handler returns after this goes nowhere."""
        transport = request.transport
        if transport is None or not web.WebSocketResponse().can_prepare(request):
            raise Refused(Reason.BAD_MESSAGE, "/ws takes websockets only")
        self.transport = transport
        self.shortcut: Callable[[bytes], bool] | None = None
        """Is offered a short message in the callback that read it, unless others come before it.

        Not waking a task saves a node a tenth of a move's CPU, and up to a third flat out.
        """
        self._parser = Protocol(Side.SERVER, max_size=longest_message)
        self._unread = b""
        self._frames: list[Frame] = []
        self._waiter: asyncio.Future[None] | None = None
        self._is_lost = False

        request.protocol.transport = None  # Or aiohttp would close it.
        request.protocol.connection_lost(None)
        transport.set_protocol(self)
        transport.write(_ACCEPTED.format(accept_key(request.headers["Sec-WebSocket-Key"])).encode())

    async def receive(self) -> Frame | None:
        """The next frame, or None once either side is closing. Pings are answered."""
        while not self._frames:
            if self._parser.state is not State.OPEN or (self._is_lost and not self._unread):
                return None
            self._send_replies()
            await self._read_more()
        return self._frames.pop()

    def close(self, code: int) -> None:
        if self._parser.state is State.OPEN:
            self._parser.send_close(code)
        self._send_replies()
        self.shortcut = None
        self._wake()
        if not self._is_lost:  # A stalled peer would never answer, or read what is left to send.
            asyncio.get_running_loop().call_later(_CLOSING_SECONDS, self.transport.abort)

    async def wait_closed(self) -> None:
        """Read to the end, since unread bytes would reset the connection and lose the close."""
        while not self._is_lost:
            await self._read_more()
            self._send_replies()
            await asyncio.sleep(0)

    def data_received(self, data: bytes) -> None:
        size = len(data) - _HEADER
        # The tail of a frame that came in parts could look like this, but not like a move too.
        is_short_frame = 0 < size <= _LONGEST_SHORT_FRAME and data[1] == _MASKED | size
        if is_short_frame and data[0] == _BINARY and self._waiter and self.shortcut:
            mask = (data[2:_HEADER] * 32)[:size]
            payload = (int.from_bytes(data[_HEADER:]) ^ int.from_bytes(mask)).to_bytes(size)
            if self.shortcut(payload):
                return
        if self._unread:
            self.transport.pause_reading()
        self._unread += data
        self._wake()

    def eof_received(self) -> None:
        self.transport.abort()  # Closing would wait for the peer to read what is left to send.

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_lost = True
        self._wake()

    async def _read_more(self) -> None:
        if not self._unread:
            self.transport.resume_reading()
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        data, self._unread = self._unread[:_BYTES_AT_A_TIME], self._unread[_BYTES_AT_A_TIME:]
        if data:
            self._parser.receive_data(data)
        self._frames = [it for it in self._parser.events_received()[::-1] if isinstance(it, Frame)]

    def _wake(self) -> None:
        waiter, self._waiter = self._waiter, None
        if waiter and not waiter.done():
            waiter.set_result(None)

    def _send_replies(self) -> None:
        for data in self._parser.data_to_send():
            if self.transport.is_closing():
                return
            if data == SEND_EOF:
                with suppress(OSError):
                    self.transport.write_eof()
            else:
                self.transport.write(data)
