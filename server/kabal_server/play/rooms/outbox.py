"""Handing ended races and matches to the floors above, at least once.

The step that ends one also lists it in its shard's outbox, where it stays until all have had it.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from kabal_protocol.reasons import Refused
from kabal_server.play.races.archive import Archive
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.play.rooms.presence import Presence
from kabal_server.runtime.tasks import Tasks
from kabal_server.store import Store, failing_alone, is_match_id
from kabal_server.store.shards import may_be_of_room

_MOST_DELIVERING = 1000  # Any more can wait in the store, and not in memory.
_GATHERING_SECONDS = 1  # Races that are counted together cost far less each.


class Outbox:
    def __init__(self, store: Store, archive: Archive, presence: Presence, tasks: Tasks) -> None:
        self._store = store
        self._archive = archive
        self._presence = presence
        self._tasks = tasks
        self.on_race: list[Callable[[ArchivedRace], Awaitable[None]]] = []
        """Called in order. After a crash, or on another node, they may be called again."""
        self.on_match: Callable[[str], Awaitable[None]]
        self._gathered: list[ArchivedRace] = []
        self._delivering: set[str] = set()
        """Races that wait for their turn at the boards, and would be claimed again meanwhile."""

    async def deliver(self, race: ArchivedRace) -> None:
        for listener in self.on_race:
            await listener(race)

    async def deliver_waiting(self, code: str) -> None:
        """What has ended in this room is counted on return, even if the room is gone."""
        shards = self._store.shards
        waiting = await self._store.call("ZRANGE", shards.outbox(shards.of_room(code)), 0, -1)
        own = (id for id in map(bytes.decode, waiting) if may_be_of_room(id, code))
        await asyncio.gather(*map(self.deliver_stored, own))

    def deliver_soon(self, race: ArchivedRace) -> None:
        """One that this node has just settled."""
        if self._take([race.id]):
            self._gathered.append(race)
            if len(self._gathered) == 1:
                self._tasks.spawn(self._deliver_gathered())

    def deliver_claimed(self, ids: list[str]) -> None:
        if taken := self._take(ids):
            self._tasks.spawn(
                self._deliver_all({id: partial(self.deliver_stored, id) for id in taken})
            )

    async def deliver_stored(self, id: str) -> None:
        """Also for whoever has just finished and asks at once, and should not wait for a sweep.

        Each is read by itself, so that one which cannot be read stays behind alone.
        """
        if is_match_id(id):
            return await self.on_match(id)
        try:
            race = await self._archive.race(id)
        except Refused:  # An abandoned practice game may have expired.
            return None
        return await self.deliver(race)

    async def _deliver_gathered(self) -> None:
        if self._presence.is_crowded:
            await asyncio.sleep(_GATHERING_SECONDS)
        races, self._gathered = self._gathered, []
        await self._deliver_all({race.id: partial(self.deliver, race) for race in races})

    def _take(self, ids: list[str]) -> list[str]:
        room_for = _MOST_DELIVERING - len(self._delivering)
        taken = [id for id in ids if id not in self._delivering][:room_for]
        self._delivering.update(taken)
        return taken

    async def _deliver_all(self, work: dict[str, Callable[[], Awaitable[None]]]) -> None:
        try:
            outcomes = await asyncio.gather(*(it() for it in work.values()), return_exceptions=True)
            faults = {id: fault for id, fault in zip(work, outcomes, strict=True) if fault}
            shards = self._store.shards
            await self._store.call_each(
                [("ZREM", shards.outbox(shards.of_race(id)), id) for id in work if id not in faults]
            )
            for id, fault in faults.items():
                with failing_alone("A result cannot be counted, and stays in the outbox", id=id):
                    raise fault
        finally:
            self._delivering.difference_update(work)
