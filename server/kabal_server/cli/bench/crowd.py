"""Players who win ranked races again and again, or who send the same frames to an echo.

They speak the wire themselves: the SDK would spend more CPU than the node does.
"""

import asyncio
import random
import time
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import aiohttp
import msgpack

from kabal_protocol import deal
from kabal_protocol.deals import commitment_to
from kabal_protocol.wire.shapes import VERSION
from kabal_server.play.deals.solver import solve

_SEEDS = 16
_LONG_MAP = 0xDE  # From 16 fields on, msgpack puts their count in two more bytes.


@cache
def known_deals() -> dict[str, tuple[str, list[str]]]:
    """Seeds and their winning lines by commitment, which is all that a racer is told."""
    deals: dict[str, tuple[str, list[str]]] = {}
    rng = random.Random(1)
    while len(deals) < _SEEDS:
        seed = rng.randbytes(16).hex()
        if line := solve(deal(seed), positions=500).line:
            deals[commitment_to(seed)] = seed, [*line]
    return deals


def _opening_of(kind: str) -> bytes:
    return bytes(msgpack.packb({"type": kind})[1:])


_ACK, _MOVE, _PROGRESS, _ROOM = map(_opening_of, ("ack", "move", "progress", "room"))


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)
    """Seconds from each move to its acknowledgement."""
    races: int = 0
    all_seated: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass
class SharedRoom:
    """What the players of one room share, so that only the host need read its states."""

    head_start: float
    """The share of the first game to play at once, so that rooms end at different times."""
    lines: dict[str, asyncio.Future[list[str]]] = field(default_factory=dict)

    def line_of(self, race: str) -> asyncio.Future[list[str]]:
        return self.lines.setdefault(race, asyncio.get_running_loop().create_future())


class Racer:
    def __init__(
        self,
        socket: aiohttp.ClientWebSocketResponse[bool],
        rate: float,
        tally: Tally,
        room: SharedRoom,
    ) -> None:
        self._socket = socket
        self._rate = rate
        self._tally = tally
        self._room = room
        self._is_host = False
        self._ended: str | None = None
        self._tables: asyncio.Queue[str] = asyncio.Queue()
        self._answer: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self.is_under_way = asyncio.Event()

    async def enter(self, code: str | None) -> str:
        """Greet, and join the room or else open one."""
        await self._ask(type="hello", version=VERSION, tab="bench", name="Bench")
        self._is_host = code is None
        done = await (self._ask(type="join", code=code) if code else self._ask(type="create_room"))
        return str(done["code"])

    async def race_for_ever(self) -> None:
        if self._is_host:
            await self._send(type="start")
        while True:
            race = await self._tables.get()
            await self._play(race, await self._room.line_of(race))

    async def echo_for_ever(self) -> None:
        _, line = next(iter(known_deals().values()))
        while True:
            await self._play("0" * 16, line)

    async def read(self) -> None:
        async for frame in self._socket:
            data = frame.data
            at = 3 if data[0] == _LONG_MAP else 1
            if data.startswith((_ACK, _MOVE), at):
                self._answer.set_result(None)
            elif not data.startswith(_PROGRESS if self._is_host else (_PROGRESS, _ROOM), at):
                await self._take(msgpack.unpackb(data))
        raise ConnectionError("the server closed a socket")

    async def _play(self, race: str, line: list[str]) -> None:
        at_once = 0 if self.is_under_way.is_set() else int(len(line) * self._room.head_start)
        for number, move in enumerate(line, start=1):
            if number > at_once and not self.is_under_way.is_set():
                self.is_under_way.set()
                await self._tally.all_seated.wait()
                await asyncio.sleep(random.random() / (self._rate or 100))
            elif number > at_once and self._rate:
                await asyncio.sleep(random.uniform(0.5, 1.5) / self._rate)
            sent = time.perf_counter()
            await self._ask(type="move", race=race, number=number, move=move)
            self._tally.waits.append(time.perf_counter() - sent)

    async def _take(self, event: dict[str, Any]) -> None:
        match event:
            case {"type": "refused" | "move_refused"}:
                raise ConnectionError(f"the server refused: {event['reason']}")
            case {"type": "welcome" | "done"} if event.get("id") != 0:
                self._answer.set_result(event)
            case {"type": "table"}:
                self._tables.put_nowait(event["race"])
            case {"type": "room", "race": {"results": None} as race}:
                if not (line := self._room.line_of(race["id"])).done():
                    line.set_result(known_deals()[race["commitment"]][1])
            case {"type": "room", "race": {"id": race}} if race != self._ended:
                self._ended = race
                self._room.lines.pop(race, None)
                self._tally.races += 1
                await self._send(type="start", after=race)

    async def _ask(self, **fields: object) -> Any:
        self._answer = asyncio.get_running_loop().create_future()
        await self._send(**fields if fields["type"] == "move" else fields | {"id": 1})
        return await self._answer

    async def _send(self, **fields: object) -> None:
        await self._socket.send_bytes(msgpack.packb(fields))
