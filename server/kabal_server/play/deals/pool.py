"""Graded deals, kept ready in Redis and each handed out once."""

import asyncio
import math
import random
import time
from collections import Counter, deque
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, get_args

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.rules import Draw
from kabal_protocol.wire.shapes import Grade, Rules
from kabal_server.play import keys
from kabal_server.play.deals.deal import Deal
from kabal_server.play.deals.finding import find_seed, new_seed
from kabal_server.play.deals.workers import Worker
from kabal_server.runtime import metrics
from kabal_server.settings import Settings
from kabal_server.store import Locks, Store

_SECONDS_AT_THE_FRONT = 30
_SECONDS_BETWEEN_COUNTS = 2
_ASKS_REMEMBERED = 200
_LEAST_SHARE = 1 / 8


class Shelf(NamedTuple):
    grade: Grade
    draw: Draw = 3


_SHELVES = [Shelf(grade, draw) for draw in (3, 1) for grade in get_args(Grade)]
_USUAL = Shelf("easy")


class Pool:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._size = settings.pool_size
        self._asks = deque([_USUAL], _ASKS_REMEMBERED)
        self._waiting = Counter[Shelf]()
        self._queues = Locks()
        self._taken = asyncio.Event()
        self.worker = Worker(niceness=10)
        self.is_ready = False
        """Whether the first deal at the default difficulty has been found."""

    async def deal(self, rules: Rules) -> Deal:
        if rules.difficulty == "any":
            return Deal.of_seed(new_seed())
        return await self.take([Shelf(rules.difficulty, rules.draw)])

    async def take(self, shelves: Sequence[Shelf]) -> Deal:
        """A deal from the first of these shelves that has one.

        Those who ask for the same form a queue, and nobody is refused for as long as it moves.
        """
        self._asks.append(shelves[0])
        self._waiting[shelves[0]] += 1
        try:
            async with self._queues.at(str(shelves)):
                return await self._next_of(shelves)
        finally:
            self._waiting[shelves[0]] -= 1

    async def _next_of(self, shelves: Sequence[Shelf]) -> Deal:
        started = time.monotonic()
        while time.monotonic() - started < _SECONDS_AT_THE_FRONT:
            for shelf in shelves:
                seed = await self._store.call("LPOP", keys.pool(*shelf))
                self._taken.set()
                if seed:
                    return Deal.of_seed(seed.decode(), shelf.grade)
            await asyncio.sleep(0.05)
        raise Refused(Reason.BUSY, "no graded deal is ready; try again, or choose any shuffle")

    async def refill(self) -> None:
        """Find one deal if any shelf is short, or else wait until that may have changed."""
        self._taken.clear()
        counts = await self._store.call_each([("LLEN", keys.pool(*it)) for it in _SHELVES])
        stock = dict(zip(_SHELVES, counts, strict=True))
        for shelf, count in stock.items():
            metrics.POOL.labels(*shelf).set(count)
        self.is_ready = self.is_ready or stock[_USUAL] >= min(1, self._size)
        if not (wanted := self._most_wanted(stock)):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._taken.wait(), _SECONDS_BETWEEN_COUNTS)
            return
        seed = await self.worker.run(find_seed, wanted.grade, rules=Rules(draw=wanted.draw))
        key = keys.pool(*wanted)
        # A retried push could store a seed twice, so any earlier copy goes first.
        await self._store.call_each([("LREM", key, 0, seed), ("RPUSH", key, seed)])

    def _most_wanted(self, stock: dict[Shelf, int]) -> Shelf | None:
        # Any shelf that someone waits at, so that a class keeps nobody else waiting.
        if awaited := [it for it in _SHELVES if self._waiting[it] > stock[it]]:
            return random.choice(awaited)
        asks = Counter(self._asks)
        most = max(asks.values())
        full = {it: math.ceil(self._size * max(asks[it] / most, _LEAST_SHARE)) for it in _SHELVES}
        short = [it for it in _SHELVES if stock[it] < full[it]]
        return min(short, key=lambda it: stock[it] / full[it], default=None)
