"""What a node does now and then about players' names, and guests who have expired."""

import asyncio
import logging

from redis.exceptions import ResponseError

from kabal_server.play.races.played import PlayedDeals
from kabal_server.players.ground import Ground
from kabal_server.players.keys import UPKEEP
from kabal_server.players.name_index import NameIndex
from kabal_server.settings import DAY
from kabal_server.store import CommandFailed
from kabal_server.store.health import info_of
from kabal_server.store.store import cause_of

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.1


class Upkeep:
    def __init__(self, ground: Ground) -> None:
        self._ground, self._store, settings = ground, ground.store, ground.settings
        self._index_ms = 1000 * min(DAY, settings.unused_guest_seconds)
        self._erase_ms = round(settings.erase_seconds * 1000)
        self.seconds = min(settings.erase_seconds / 10, 5)
        """Between two calls of `run`."""

    async def run(self) -> None:
        indexed_at, erased, rewritten, rewritten_at = [
            int(field or 0)
            for field in await self._store.call(
                "HMGET", UPKEEP, "indexed_at", "erased", "rewritten", "rewritten_at"
            )
        ]
        now = self._store.now()
        if abs(now - indexed_at) > self._index_ms:
            await self._ground.players.forget_unused_guests(await self._ground.clock.proved_now())
            await NameIndex(self._store).refresh()
            await PlayedDeals(self._store).forget_expired_guests()
            await self._store.call("HSET", UPKEEP, "indexed_at", now)
        # Half the time, so that a rewrite which fails has another chance.
        if erased != rewritten and abs(now - rewritten_at) > self._erase_ms // 2:
            await self._store.call("HSET", UPKEEP, "rewritten_at", now)
            if await self._rewrite_file():
                await self._store.call("HSET", UPKEEP, "rewritten", erased)

    async def _rewrite_file(self) -> bool:
        """Redis's file lists every write, an erased name's too, until it is written afresh."""
        try:
            if not any(node["aof_enabled"] for node in await self._persistence()):
                return True
            await self._when_idle()  # One that is under way may have begun before the erasing.
            everywhere = {"target_nodes": "all"} if self._store.is_cluster else {}
            await self._store.client.execute_command("BGREWRITEAOF", **everywhere)
            return all(
                node["aof_last_bgrewrite_status"] == "ok" for node in await self._when_idle()
            )
        except (ResponseError, CommandFailed) as refusal:  # A managed Redis keeps its own schedule.
            log.info("Redis did not rewrite its file", extra={"cause": cause_of(refusal)})
            return False

    async def _when_idle(self) -> list[dict[str, object]]:
        while True:
            nodes = await self._persistence()
            if not any(n["aof_rewrite_in_progress"] or n["aof_rewrite_scheduled"] for n in nodes):
                return nodes
            await asyncio.sleep(_POLL_SECONDS)

    async def _persistence(self) -> list[dict[str, object]]:
        return await info_of(self._store, "persistence", replicas=True)
