"""The sending side of a websocket: never blocks, and never holds much for a slow reader."""

import struct
from typing import Any

import msgpack
from pydantic import BaseModel

from kabal_server.runtime import metrics
from kabal_server.web.sockets.websocket import WebSocket

_BINARY = 0x82
_pack = msgpack.Packer().pack


def frame_of_fields(fields: dict[str, Any]) -> bytes:
    """A whole websocket frame (RFC 6455, 5.2), to write to any number of sockets.

    Acknowledgements and progress come here without a model, being sent so often.
    """
    payload: bytes = _pack(fields)
    size = len(payload)
    if size < 126:
        return bytes((_BINARY, size)) + payload
    if size < 1 << 16:
        return struct.pack(">BBH", _BINARY, 126, size) + payload
    return struct.pack(">BBQ", _BINARY, 127, size) + payload


def frame_of(message: BaseModel) -> bytes:
    return frame_of_fields(message.model_dump())


class Sender:
    __slots__ = ("_held", "_most_bytes", "_socket", "_transport", "is_closed", "is_moving")

    def __init__(self, socket: WebSocket, most_bytes: int) -> None:
        self._socket = socket
        self._transport = socket.transport
        self._most_bytes = most_bytes
        self._held = b""
        self.is_closed = False
        self.is_moving = False
        """Whether a move has been acknowledged since the last `write_soon`."""

    def send(self, message: BaseModel) -> None:
        self.write(frame_of(message))

    def write_soon(self, frames: bytes) -> bool:
        """Hold frames for the next acknowledgement, if one is likely, and save a system call.

        Without this, a move costs a crowded node up to a tenth more CPU.
        True when they are held. They go with the next write, or at the next call of this.
        """
        if self.is_moving and not self._held:
            self._held = frames
        elif frames or self._held:
            self.write(frames)
        self.is_moving = False
        return bool(self._held)

    def write(self, frames: bytes) -> None:
        transport = self._transport
        if self._held:
            frames, self._held = self._held + frames, b""
        if self.is_closed or transport.is_closing():
            return
        if transport.get_write_buffer_size() > self._most_bytes:
            # Nothing is lost: the client gets a snapshot when it comes back.
            metrics.SLOW_READERS.inc()
            self.abort()
        else:
            transport.write(frames)

    def close(self, code: int) -> None:
        if not self.is_closed:
            self.is_closed = True
            self._socket.close(code)

    def abort(self) -> None:
        self.is_closed = True
        self._transport.abort()
