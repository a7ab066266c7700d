"""The deals that are sent ahead: one row of each kind, which every device walks along.

They are found for this alone and never come from the pool, so none is ever a race's. A new one is
found only for a device that has had them all.
"""

from kabal_protocol.api.practice import StockWish
from kabal_protocol.reasons import Refused
from kabal_protocol.wire.shapes import Rules
from kabal_server.play import keys
from kabal_server.play.deals.deal import Deal
from kabal_server.play.deals.finding import find_seed
from kabal_server.play.deals.workers import Worker
from kabal_server.store import Locks, Store
from kabal_server.store.quotas import Quota

_MOST_KEPT = 200


class Shelves:
    def __init__(self, store: Store, worker: Worker, finds: Quota) -> None:
        self._store = store
        self._worker = worker
        self._finds = finds
        self._finding = Locks()

    async def deals(self, wish: StockWish) -> dict[str, str]:
        """Decks by their place in the row. It waits for one search at most."""
        key = keys.practice_shelf(wish.difficulty, wish.draw)
        if ready := await self._read(key, wish.after, wish.count):
            return ready
        async with self._finding.at(key):
            return await self._read(key, wish.after, wish.count) or await self._find(key, wish)

    async def _find(self, key: str, wish: StockWish) -> dict[str, str]:
        try:
            await self._finds.spend(f"{wish.difficulty}:{wish.draw}")
        except Refused:
            if from_the_start := await self._read(key, "0-0", wish.count):
                return from_the_start
            raise
        seed = await self._worker.run(find_seed, wish.difficulty, rules=Rules(draw=wish.draw))
        line = Deal.of_seed(seed).line
        place = await self._store.call("XADD", key, "MAXLEN", _MOST_KEPT, "*", "deck", line)
        return {place.decode(): line}

    async def _read(self, key: str, after: str, count: int) -> dict[str, str]:
        found = await self._store.call("XRANGE", key, f"({after}", "+", "COUNT", count)
        return {place.decode(): fields[b"deck"].decode() for place, fields in found}
