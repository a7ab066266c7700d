"""Which id each merged one has become, for the tokens and links that are out there with it."""

from collections.abc import Iterable

from kabal_protocol.reasons import Reason, Refused
from kabal_server.players import keys
from kabal_server.store import Script, Store

_MERGE = Script(__file__, "merge")


class Merges:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def add(self, keep: str, other: str) -> None:
        if not await self._store.run(_MERGE, [keys.MERGED], keep, other):
            raise Refused(Reason.CANNOT_MERGE, "one of them has just been merged with a third")

    async def among(self, players: Iterable[str]) -> dict[str, str]:
        """For those of these ids that were merged away, the id that is kept now."""
        asked = list(players)
        kept = await self._store.call("HMGET", keys.MERGED, *asked) if asked else []
        return {id: keep.decode() for id, keep in zip(asked, kept, strict=True) if keep}

    async def present_id(self, player: str) -> str:
        return (await self.among([player])).get(player, player)

    async def ids_of(self, player: str) -> list[str]:
        """The player's own, and then all that were merged into it."""
        merged = await self._store.call("HGETALL", keys.MERGED)
        return [player, *(id.decode() for id, keep in merged.items() if keep.decode() == player)]
