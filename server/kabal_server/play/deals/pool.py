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


class Wish(NamedTuple):
    grade: Grade
    draw: Draw = 3


_WISHES = [Wish(grade, draw) for draw in (3, 1) for grade in get_args(Grade)]
_USUAL = Wish("easy")


class Pool:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._size = settings.pool_size
        self._asks = deque([_USUAL], _ASKS_REMEMBERED)
        self._waiting = Counter[Wish]()
        self._queues = Locks()
        self._taken = asyncio.Event()
        self.worker = Worker(niceness=10)
        self.is_ready = False
        """Whether the first deal at the default difficulty has been found."""

    async def deal(self, rules: Rules) -> Deal:
        if rules.difficulty == "any":
            return Deal.of_seed(new_seed())
        return await self.take([Wish(rules.difficulty, rules.draw)])

    async def take(self, wishes: Sequence[Wish]) -> Deal:
        """A deal for the first of these wishes that can be met.

        Those who ask for the same form a queue, and nobody is refused for as long as it moves.
        """
        self._asks.append(wishes[0])
        self._waiting[wishes[0]] += 1
        try:
            async with self._queues.at(str(wishes)):
                return await self._next_of(wishes)
        finally:
            self._waiting[wishes[0]] -= 1

    async def _next_of(self, wishes: Sequence[Wish]) -> Deal:
        started = time.monotonic()
        while time.monotonic() - started < _SECONDS_AT_THE_FRONT:
            for wish in wishes:
                seed = await self._store.call("LPOP", keys.pool(*wish))
                self._taken.set()
                if seed:
                    return Deal.of_seed(seed.decode(), wish.grade)
            await asyncio.sleep(0.05)
        raise Refused(Reason.BUSY, "no graded deal is ready; try again, or choose any shuffle")

    async def refill(self) -> None:
        """Find one deal if too few are ready, or else wait until that may have changed."""
        self._taken.clear()
        counts = await self._store.call_each([("LLEN", keys.pool(*it)) for it in _WISHES])
        ready = dict(zip(_WISHES, counts, strict=True))
        for wish, count in ready.items():
            metrics.POOL.labels(*wish).set(count)
        self.is_ready = self.is_ready or ready[_USUAL] >= min(1, self._size)
        if not (wanted := self._most_wanted(ready)):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._taken.wait(), _SECONDS_BETWEEN_COUNTS)
            return
        seed = await self.worker.run(find_seed, wanted.grade, rules=Rules(draw=wanted.draw))
        key = keys.pool(*wanted)
        # A retried push could store a seed twice, so any earlier copy goes first.
        await self._store.call_each([("LREM", key, 0, seed), ("RPUSH", key, seed)])

    def _most_wanted(self, ready: dict[Wish, int]) -> Wish | None:
        # Any that someone waits for, so that a class keeps nobody else waiting.
        if awaited := [it for it in _WISHES if self._waiting[it] > ready[it]]:
            return random.choice(awaited)
        asks = Counter(self._asks)
        most = max(asks.values())
        full = {it: math.ceil(self._size * max(asks[it] / most, _LEAST_SHARE)) for it in _WISHES}
        short = [it for it in _WISHES if ready[it] < full[it]]
        return min(short, key=lambda it: ready[it] / full[it], default=None)
