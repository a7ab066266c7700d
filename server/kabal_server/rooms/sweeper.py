"""Every node looks for rooms that are due and results that have not reached the boards."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from kabal_protocol.reasons import Reason, Refused
from kabal_server.nodes.tasks import Tasks
from kabal_server.races.archive import Archive
from kabal_server.races.archived import ArchivedRace
from kabal_server.rooms.rooms import Rooms
from kabal_server.rooms.starting import Starter
from kabal_server.store.scripts import Script
from kabal_server.store.store import Store

_CLAIM_DUE = Script(__file__, "claim_due")
_CLAIM_MS = 3000
_MOST_A_SHARD = 16
# The boards take one race at a time. Any more can wait in the outbox, and not in memory.
_MOST_DELIVERING = 200


class Sweeper:
    def __init__(
        self,
        store: Store,
        rooms: Rooms,
        starter: Starter,
        archive: Archive,
        tasks: Tasks,
        count_result: Callable[[ArchivedRace], Awaitable[None]],
    ) -> None:
        self._store = store
        self._rooms = rooms
        self._starter = starter
        self._archive = archive
        self._tasks = tasks
        self._count_result = count_result
        self._delivering: set[str] = set()
        """Races that wait for their turn at the boards, and would be claimed again meanwhile."""
        rooms.on_settled.append(lambda race: self._deliver_soon(race.id, race))

    async def sweep(self, group: list[int]) -> None:
        shards = self._store.shards
        keys = [*map(shards.due, group), *map(shards.outbox, group)]
        claimed = await self._store.run(_CLAIM_DUE, keys, _CLAIM_MS, _MOST_A_SHARD)
        for codes in claimed[: len(group)]:
            for code in codes:
                self._tasks.spawn(self._look_at(code.decode()))
        for races in claimed[len(group) :]:
            for race in races:
                self._deliver_soon(race.decode())

    async def _look_at(self, code: str) -> None:
        try:
            await self._starter.start_if_agreed(await self._rooms.refresh(code, reschedule=True))
        except Refused as refusal:
            if refusal.reason == Reason.NO_SUCH_ROOM:
                shards = self._store.shards
                await self._store.call("ZREM", shards.due(shards.of_room(code)), code)

    def _deliver_soon(self, id: str, race: ArchivedRace | None = None) -> None:
        if id not in self._delivering and len(self._delivering) < _MOST_DELIVERING:
            self._delivering.add(id)
            self._tasks.spawn(self._deliver(id, race))

    async def _deliver(self, id: str, race: ArchivedRace | None) -> None:
        try:
            with suppress(Refused):  # An abandoned practice game may have expired.
                await self._count_result(race or await self._archive.race(id))
            shards = self._store.shards
            await self._store.call("ZREM", shards.outbox(shards.of_race(id)), id)
        finally:
            self._delivering.remove(id)
