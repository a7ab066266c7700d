"""Which deals each player has been dealt, so that a rival never brings one of them."""

import hashlib
from collections.abc import Iterable, Sequence

from kabal_server.play import keys
from kabal_server.play.deals.deal import Deal
from kabal_server.players import keys as players_keys
from kabal_server.store import Store


def fingerprint(deal: Deal) -> str:
    """Of the cards, so that a seed and the same deck pasted are one deal."""
    return hashlib.sha256(deal.line.encode()).hexdigest()[:12]


class PlayedDeals:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def add(self, played: Iterable[tuple[str, str]]) -> None:
        """Pairs of a player and a fingerprint."""
        await self._store.call_each([("SADD", keys.played(id), deal) for id, deal in played])

    async def claim(self, player: str, deal: str) -> bool:
        """True once, however many of the player's devices ask at the same moment."""
        return bool(await self._store.call("SADD", keys.played(player), deal))

    async def among(self, player: str, deals: Sequence[str]) -> set[str]:
        return await self._store.members_among(keys.played(player), deals)

    async def merge(self, keep: str, other: str) -> None:
        if deals := await self._store.call("SMEMBERS", keys.played(other)):
            await self._store.call("SADD", keys.played(keep), *deals)
        await self.forget([other])

    async def forget(self, players: Iterable[str]) -> None:
        await self._store.for_each("UNLINK", [*map(keys.played, players)])

    async def forget_expired_guests(self) -> None:
        async for found in self._store.scan(keys.played("*")):
            ids = [key.rpartition(":")[2] for key in found]
            owners = [*map(players_keys.player, ids)]
            alive = await self._store.for_each("EXISTS", owners)
            await self.forget([id for id, exists in zip(ids, alive, strict=True) if not exists])
