"""Every node looks for rooms that are due and results that have not reached the boards."""

import asyncio
from collections.abc import Awaitable, Callable

from kabal_protocol.reasons import Reason, Refused
from kabal_server.nodes.tasks import Tasks
from kabal_server.races.archive import Archive
from kabal_server.races.archived import ArchivedRace
from kabal_server.rooms.rooms import Rooms
from kabal_server.rooms.starting import Starter
from kabal_server.store.due import claim_due
from kabal_server.store.keys import is_match_id
from kabal_server.store.store import Store

_MOST_DELIVERING = 1000  # Any more can wait in the outbox, and not in memory.
_GATHERING_SECONDS = 1  # Races that are counted together cost far less each.


class Sweeper:
    def __init__(
        self,
        store: Store,
        rooms: Rooms,
        starter: Starter,
        archive: Archive,
        tasks: Tasks,
        count_result: Callable[[ArchivedRace], Awaitable[None]],
        count_match: Callable[[str], Awaitable[None]],
        is_crowded: Callable[[], bool],
    ) -> None:
        self._store = store
        self._rooms = rooms
        self._starter = starter
        self._archive = archive
        self._tasks = tasks
        self._count_result = count_result
        self._count_match = count_match
        self._is_crowded = is_crowded
        self._gathered: list[ArchivedRace] = []
        self._delivering: set[str] = set()
        """Races that wait for their turn at the boards, and would be claimed again meanwhile."""
        rooms.on_settled.append(self._settled)

    async def sweep(self, group: list[int]) -> None:
        shards = self._store.shards
        keys = [*map(shards.due, group), *map(shards.outbox, group)]
        _, claimed = await claim_due(self._store, keys)
        for codes in claimed[: len(group)]:
            for code in codes:
                self._tasks.spawn(self._look_at(code))
        if ids := self._take([race for races in claimed[len(group) :] for race in races]):
            self._tasks.spawn(self._deliver(ids))

    async def _look_at(self, code: str) -> None:
        try:
            await self._starter.start_if_agreed(await self._rooms.refresh(code, reschedule=True))
        except Refused as refusal:
            if refusal.reason == Reason.NO_SUCH_ROOM:
                shards = self._store.shards
                await self._store.call("ZREM", shards.due(shards.of_room(code)), code)

    def _settled(self, race: ArchivedRace) -> None:
        if self._take([race.id]):
            self._gathered.append(race)
            if len(self._gathered) == 1:
                self._tasks.spawn(self._deliver_gathered())

    async def _deliver_gathered(self) -> None:
        if self._is_crowded():
            await asyncio.sleep(_GATHERING_SECONDS)
        races, self._gathered = self._gathered, []
        await self._deliver([race.id for race in races], races)

    def _take(self, ids: list[str]) -> list[str]:
        room_for = _MOST_DELIVERING - len(self._delivering)
        taken = [id for id in ids if id not in self._delivering][:room_for]
        self._delivering.update(taken)
        return taken

    async def _deliver(self, ids: list[str], at_hand: list[ArchivedRace] | None = None) -> None:
        try:
            # An abandoned practice game may have expired.
            races = at_hand or await self._archive.races(ids)
            work = {race.id: self._count_result(race) for race in races}
            work |= {id: self._count_match(id) for id in ids if is_match_id(id)}
            outcomes = await asyncio.gather(*work.values(), return_exceptions=True)
            faults = {id: fault for id, fault in zip(work, outcomes, strict=True) if fault}
            shards = self._store.shards
            await self._store.call_each(
                [("ZREM", shards.outbox(shards.of_race(id)), id) for id in ids if id not in faults]
            )
            for fault in faults.values():
                raise fault
        finally:
            self._delivering.difference_update(ids)
