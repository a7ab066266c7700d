"""Finishing a rebuild of the boards whose node or command has stopped."""

from kabal_server.results import keys
from kabal_server.results.ledger import Ledger
from kabal_server.store import Store

SECONDS_BETWEEN_LOOKS = 10


class OwedRebuilds:
    """A rebuild is owed while the draft is not live, and is nobody's once it stands still."""

    def __init__(self, store: Store, ledger: Ledger) -> None:
        self._store = store
        self._ledger = ledger
        self._last_seen: list[bytes | None] = []

    async def finish_if_stalled(self) -> None:
        fields = "live", "draft", "drafted"
        seen = await self._store.call("HMGET", keys.LEDGER_EDITIONS, *fields)
        before, self._last_seen = self._last_seen, seen
        live, draft, _ = seen
        if live != draft and seen == before:
            await self._ledger.rebuild_unless_overtaken()
