"""Graded deals, kept ready in Redis and each handed out once."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import get_args

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Difficulty, Grade
from kabal_server.play import keys
from kabal_server.play.deals.deal import Deal
from kabal_server.play.deals.finding import find_seed, new_seed
from kabal_server.play.deals.workers import Worker
from kabal_server.runtime import metrics
from kabal_server.settings import Settings
from kabal_server.store import Locks, Store

GRADES: tuple[Grade, ...] = get_args(Grade)

_SECONDS_AT_THE_FRONT = 30
_SECONDS_BETWEEN_COUNTS = 2


class Pool:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._size = settings.pool_size
        self._waiting = Counter[Grade]()
        self._queues = Locks()
        self._taken = asyncio.Event()
        self.worker = Worker(niceness=10)
        self.is_ready = False
        """Whether the first deal at the default difficulty has been found."""

    async def deal(self, difficulty: Difficulty) -> Deal:
        if difficulty == "any":
            return Deal.of_seed(new_seed())
        return await self.take([difficulty])

    async def take(self, grades: Sequence[Grade]) -> Deal:
        """A deal of the first of these grades that has one.

        Those who ask for the same form a queue, and nobody is refused for as long as it moves.
        """
        self._waiting[grades[0]] += 1
        try:
            async with self._queues.at(" ".join(grades)):
                return await self._next_of(grades)
        finally:
            self._waiting[grades[0]] -= 1

    async def _next_of(self, grades: Sequence[Grade]) -> Deal:
        started = time.monotonic()
        while time.monotonic() - started < _SECONDS_AT_THE_FRONT:
            for grade in grades:
                seed = await self._store.call("LPOP", keys.pool(grade))
                self._taken.set()
                if seed:
                    return Deal.of_seed(seed.decode(), grade)
            await asyncio.sleep(0.05)
        raise Refused(Reason.BUSY, "no graded deal is ready; try again, or choose any shuffle")

    async def refill(self) -> None:
        """Find one deal if any grade is short, or else wait until that may have changed."""
        self._taken.clear()
        counts = await self._store.call_each([("LLEN", keys.pool(grade)) for grade in GRADES])
        stock = dict(zip(GRADES, counts, strict=True))
        for grade, count in stock.items():
            metrics.POOL.labels(grade).set(count)
        self.is_ready = self.is_ready or stock["easy"] >= min(1, self._size)
        short = [it for it in GRADES if stock[it] < max(self._size, self._waiting[it])]
        if not short:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._taken.wait(), _SECONDS_BETWEEN_COUNTS)
            return
        # Any grade that someone waits for, so that a class keeps nobody else waiting.
        awaited = [it for it in short if self._waiting[it] > stock[it]]
        grade = random.choice(awaited) if awaited else min(short, key=stock.__getitem__)
        seed, key = await self.worker.run(find_seed, grade), keys.pool(grade)
        # A retried push could store a seed twice, so any earlier copy goes first.
        await self._store.call_each([("LREM", key, 0, seed), ("RPUSH", key, seed)])
