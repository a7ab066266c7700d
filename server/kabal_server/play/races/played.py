"""Which deals each player has been dealt, so that a rival never brings one of them."""

import hashlib
from collections.abc import Iterable, Sequence

from kabal_server.play import keys
from kabal_server.play.deals.deal import Deal
from kabal_server.players import keys as players_keys
from kabal_server.players.merges import Merges
from kabal_server.store.store import Store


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

    async def among(self, ids: Sequence[str], deals: Sequence[str]) -> set[str]:
        """Those of these deals that were played under any of one player's ids."""
        found = await self._store.for_each("SMISMEMBER", [*map(keys.played, ids)], *deals)
        return {deal for deal, *marks in zip(deals, *found, strict=True) if any(marks)}

    async def forget(self, ids: Sequence[str]) -> None:
        await self._store.for_each("UNLINK", [*map(keys.played, ids)])

    async def forget_expired_guests(self) -> None:
        async for found in self._store.scan(keys.played("*")):
            ids = [key.rpartition(":")[2] for key in found]
            kept = await Merges(self._store).among(ids)
            owners = [players_keys.player(kept.get(id, id)) for id in ids]
            alive = await self._store.for_each("EXISTS", owners)
            await self.forget([id for id, exists in zip(ids, alive, strict=True) if not exists])
