"""A client that speaks raw frames, for what the SDK would never send or show."""

import asyncio
import itertools
import re
import secrets

import aiohttp
import msgpack

from kabal_protocol.wire.room_changes import RoomAssembler
from tests.support.servers import PATIENCE


class Wire:
    def __init__(self, socket):
        self.socket = socket
        self.tab = secrets.token_hex(4)
        self.frames = []
        """Everything received so far, decoded."""
        self._ids = itertools.count(1)

    async def send(self, type, **fields):
        await self.socket.send_bytes(msgpack.packb({"type": type, **fields}))

    async def next(self, *types, where=lambda frame: True):
        """The next frame of one of these types, passing over others."""
        while True:
            message = await self.socket.receive(PATIENCE)
            assert message.type is aiohttp.WSMsgType.BINARY, f"{message} after {self.frames[-3:]}"
            self.frames.append(frame := msgpack.unpackb(message.data))
            if frame["type"] in types and where(frame):
                return frame

    async def hello(self, **fields):
        await self.send("hello", **{"version": 1, "tab": self.tab} | fields)
        self.welcome = await self.next("welcome", "refused")
        return self.welcome

    async def ask(self, type, **fields):
        """Send a request, and return its `done` or `refused`."""
        id = next(self._ids)
        await self.send(type, id=id, **fields)
        return await self.next("done", "refused", where=lambda frame: frame["id"] == id)

    async def move(self, number, move):
        """Send a move in the latest race, and return its `ack` or `move_refused`."""
        await self.send("move", race=self.race["id"], number=number, move=move)
        return await self.next("ack", "move_refused")

    async def close_code(self):
        async with asyncio.timeout(PATIENCE):
            while (message := await self.socket.receive()).type is aiohttp.WSMsgType.BINARY:
                self.frames.append(msgpack.unpackb(message.data))
        # aiohttp forgets the code that it was sent if the server is gone before its answer.
        is_close = message.type is aiohttp.WSMsgType.CLOSE
        return message.data if is_close else self.socket.close_code

    def last(self, type):
        return next(frame for frame in reversed(self.frames) if frame["type"] == type)

    @property
    def race(self):
        wholes = map(RoomAssembler().take, self.frames)
        return [frame for frame in wholes if frame["type"] == "room"][-1]["race"]


def cards_in(frames):
    """Leaving out the refused moves, which are only the client's own words sent back."""
    said = re.sub(r"'move': '[^']*', 'reason'", "", repr(frames))
    return set(re.findall(r"'([2-9ATJQK][CDHS])['>]", said))
