"""Every node looks for rooms that are due, and for results that wait in an outbox."""

from dataclasses import dataclass

from kabal_protocol.reasons import Reason, Refused
from kabal_server.play.rooms.outbox import Outbox
from kabal_server.play.rooms.rooms import Rooms
from kabal_server.play.rooms.starting import Starter
from kabal_server.runtime.tasks import Tasks
from kabal_server.store import Store, claim_due


@dataclass(frozen=True, slots=True)
class Sweeper:
    store: Store
    rooms: Rooms
    starter: Starter
    outbox: Outbox
    tasks: Tasks

    async def sweep(self, group: list[int]) -> None:
        shards = self.store.shards
        keys = [*map(shards.due, group), *map(shards.outbox, group)]
        _, claimed = await claim_due(self.store, keys, beat=self.store.beat_of(group[0]))
        for codes in claimed[: len(group)]:
            for code in codes:
                self.tasks.spawn(self._look_at(code))
        self.outbox.deliver_claimed([id for ids in claimed[len(group) :] for id in ids])

    async def _look_at(self, code: str) -> None:
        try:
            await self.starter.start_if_agreed(await self.rooms.refresh(code, reschedule=True))
        except Refused as refusal:
            if refusal.reason == Reason.NO_SUCH_ROOM:
                shards = self.store.shards
                await self.store.call("ZREM", shards.due(shards.of_room(code)), code)
