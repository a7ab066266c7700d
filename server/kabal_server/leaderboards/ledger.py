"""The log of what the boards have counted: adding to it exactly once, and replaying it."""

import asyncio
import json

from kabal_protocol.reasons import Reason, Refused
from kabal_server.leaderboards import keys
from kabal_server.leaderboards.counting import writes_for
from kabal_server.leaderboards.entries import (
    Deletion,
    Entry,
    entry_for,
    pack_entry,
    unpack_entry,
)
from kabal_server.leaderboards.keys import Edition
from kabal_server.leaderboards.reader import BoardReader
from kabal_server.players.players import Players
from kabal_server.races.archived import ArchivedRace
from kabal_server.settings import Settings
from kabal_server.store.contention import retry_on_conflict
from kabal_server.store.scripts import Script
from kabal_server.store.store import Store

_APPLY = Script(__file__, "apply")
_DRAFT = Script(__file__, "draft")
_PUBLISH = Script(__file__, "publish")
_AT_A_TIME = 500
_GRACE_SECONDS = 60  # For a request that began to read an edition just before it was replaced.
_OVERTAKEN = "a later rebuild has taken over, and includes this one's changes"


class Ledger:
    def __init__(self, store: Store, settings: Settings, players: Players) -> None:
        self._store = store
        self._settings = settings
        self._players = players
        # Entries follow each other anyway, so a node does not compete with itself.
        self._lock = asyncio.Lock()

    async def reader(self) -> BoardReader:
        """The live boards, for one request."""
        live = await self._store.call("HGET", keys.LEDGER_EDITIONS, "live")
        return BoardReader(self._store, self._players, Edition(int(live or 0)))

    async def count(self, race: ArchivedRace) -> None:
        """Safe to call again, and on several nodes at once."""
        if not race.is_abandoned_practice:
            entry = entry_for(race, self._settings)
            await self._players.keep(racer.player for racer in entry.players)
            await self._append(entry)

    async def take_off(self, player: str) -> None:
        await self._append(Deletion(player=player, at=self._store.now()))

    async def mark_struck(self, race: ArchivedRace, seat: int | None, *, struck: bool) -> None:
        """Strike or restore one seat, or all with None. It takes effect at the next rebuild."""
        results = [f"{race.id}:{n}" for n in range(len(race.seats)) if seat in (None, n)]
        if not results:
            raise Refused(Reason.NO_SEAT, f"that race has seats 0 to {len(race.seats) - 1}")
        await self._store.call("SADD" if struck else "SREM", keys.STRUCK, *results)

    async def rebuild(self) -> int:
        """Replay the log beside the live boards, then swap. Returns the number of entries."""
        store = self._store
        draft = Edition(await store.run(_DRAFT, [keys.LEDGER_EDITIONS]))
        position, state = 0, b"behind"
        while state == b"behind":
            ids = await store.call("LRANGE", keys.LEDGER_LOG, position, position + _AT_A_TIME - 1)
            for stored in await store.call("HMGET", keys.LEDGER_ENTRIES, *ids) if ids else ():
                if not await self._apply(unpack_entry(stored), draft, position, is_new=False):
                    raise Refused(Reason.BUSY, _OVERTAKEN)
                position += 1
            state = await store.run(_PUBLISH, [keys.LEDGER_EDITIONS, keys.LEDGER_LOG], draft.number)
        if state == b"overtaken":
            raise Refused(Reason.BUSY, _OVERTAKEN)
        await self._retire_before(draft)
        return position

    async def _append(self, entry: Entry) -> None:
        async with self._lock:
            await retry_on_conflict(lambda: self._try_to_append(entry))

    async def _try_to_append(self, entry: Entry) -> bool:
        is_there, live, length = await self._store.call_each(
            [
                ("HEXISTS", keys.LEDGER_ENTRIES, entry.id),
                ("HGET", keys.LEDGER_EDITIONS, "live"),
                ("LLEN", keys.LEDGER_LOG),
            ]
        )
        return is_there or await self._apply(entry, Edition(int(live or 0)), length, is_new=True)

    async def _apply(self, entry: Entry, edition: Edition, position: int, *, is_new: bool) -> bool:
        index = {keys.LEDGER_EDITIONS: 1, keys.LEDGER_LOG: 2, keys.LEDGER_ENTRIES: 3}
        # Arguments go as text, since Lua would round a number to 14 digits.
        writes = [
            [command, index.setdefault(key, len(index) + 1), *map(str, arguments)]
            for command, key, *arguments in await writes_for(entry, self._store, edition)
        ]
        new: tuple[str | bytes, ...] = (entry.id, pack_entry(entry)) if is_new else ()
        return bool(
            await self._store.run(
                _APPLY, list(index), edition.number, position, json.dumps(writes), *new
            )
        )

    async def _retire_before(self, edition: Edition) -> None:
        found = self._store.client.scan_iter(keys.EVERY_EDITION, count=_AT_A_TIME)
        old = [key async for key in found if keys.edition_of(key.decode()) < edition.number]
        for start in range(0, len(old), _AT_A_TIME):
            some = old[start : start + _AT_A_TIME]
            await self._store.call_each([("EXPIRE", key, _GRACE_SECONDS, "LT") for key in some])
