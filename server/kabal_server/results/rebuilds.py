"""The rebuilds that follow bans and strikes. However many there are, moves get their turn."""

import asyncio
import time

from kabal_server.results.ledger import Ledger
from kabal_server.store import SharedReads

_REST_TO_WORK = 3
_LONGEST_REST_SECONDS = 1


class Rebuilds:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._shared = SharedReads[None]()
        self._rested_at = 0.0

    async def in_turn(self) -> None:
        """Those who ask while one is under way share the next."""
        await self._shared.get(None, self._after_a_rest)

    async def _after_a_rest(self) -> None:
        await asyncio.sleep(self._rested_at - time.monotonic())
        started = time.monotonic()
        await self._ledger.rebuild_unless_overtaken()
        took = time.monotonic() - started
        self._rested_at = started + took + min(_REST_TO_WORK * took, _LONGEST_REST_SECONDS)
