"""Who has a name, without reading every player. It holds digests, and is only ever a hint."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import cast

from kabal_protocol.name_key import name_key
from kabal_server.players import keys
from kabal_server.store import Store

_MOST_NAMESAKES = 50
_AT_A_TIME = 500


class NameIndex:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def add(self, names: Mapping[str, str]) -> None:
        """By player."""
        scored = [part for id, name in names.items() for part in ("0", _digest(name) + id)]
        if scored:
            await self._store.call("ZADD", keys.NAMES, *scored)

    async def remove(self, player: str, name: str) -> None:
        await self._store.call("ZREM", keys.NAMES, _digest(name) + player)

    async def candidates(self, name: str) -> list[str]:
        start = _digest(name)
        found = await self._store.call(
            "ZRANGEBYLEX", keys.NAMES, f"[{start}", f"({start}~", "LIMIT", 0, _MOST_NAMESAKES
        )
        return _players_in(found)

    async def refresh(self) -> None:
        """Add whom a restore has brought, and drop guests who have expired."""
        store = self._store
        async for found in store.scan(keys.player("*")):
            names = zip(found, await store.read_each("HGET", found, "name"), strict=True)
            await self.add({key.rpartition(":")[2]: name.decode() for key, name in names if name})
        cursor = None
        while cursor != 0:
            cursor, scored = await store.call("ZSCAN", keys.NAMES, cursor or 0, "COUNT", _AT_A_TIME)
            listed = cast(list[bytes], [entry for entry, _ in scored])
            alive = await store.for_each("EXISTS", [*map(keys.player, _players_in(listed))])
            if gone := [entry for entry, exists in zip(listed, alive, strict=True) if not exists]:
                await store.call("ZREM", keys.NAMES, *gone)


def _digest(name: str) -> str:
    return f"{hashlib.sha256(name_key(name).encode()).hexdigest()[:16]}:"


def _players_in(entries: Iterable[bytes]) -> list[str]:
    return [entry.decode().partition(":")[2] for entry in entries]
