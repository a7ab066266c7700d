"""Kabal's time is Redis's, except that it is never set back under a race.

Each node carries the last reading forward, and gives every script that as the earliest that it can
be. So when Redis's clock is set back, or a replica with a slower one takes over, races keep their
times and their deadlines. A key passes the reading on to nodes that start later.
"""

import asyncio
import logging

from kabal_server.store import keys
from kabal_server.store.scripts import Script
from kabal_server.store.store import CARRY_RATE, Store

log = logging.getLogger(__name__)

_KEEP_TIME = Script(__file__, "keep_time")
_NOTICEABLE_MS = 2000


class SteadyClock:
    def __init__(self, store: Store, tick_seconds: float) -> None:
        self._store = store
        self._tick_seconds = tick_seconds
        self._is_ahead = False

    async def start(self) -> None:
        """Go back to Redis's own time, if no race is on and no other node keeps the time."""
        store = self._store
        noted = await store.call("HGET", keys.CLOCK, "now")
        if noted and int(noted) > store.now() + _NOTICEABLE_MS and not await self._is_any_due():
            await asyncio.sleep(2 * self._tick_seconds)
            if await store.call("HGET", keys.CLOCK, "now") == noted:
                await store.call_each([("DEL", keys.CLOCK), ("DEL", keys.NODES)])
        await self.tick()

    async def tick(self) -> None:
        longest_gap_ms = round(2000 * self._tick_seconds)
        now, own = await self._store.run(_KEEP_TIME, [keys.CLOCK], CARRY_RATE, longest_gap_ms)
        self._store.never_before(now)
        was_ahead, self._is_ahead = self._is_ahead, now - own > _NOTICEABLE_MS
        if self._is_ahead and not was_ahead:
            log.warning(
                "Redis's clock was set back, so Kabal keeps its own time",
                extra={"seconds": round((now - own) / 1000)},
            )

    async def _is_any_due(self) -> bool:
        shards = self._store.shards
        sets = [key for n in range(shards.count) for key in (shards.due(n), shards.outbox(n))]
        return any(await self._store.for_each("EXISTS", sets))
