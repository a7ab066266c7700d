"""Slow work that one process does at a time, since nodes are often started together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kabal_server.runtime.tasks import cancel_all
from kabal_server.store import keys
from kabal_server.store.store import Store

_TURN_SECONDS = 5
"""How long others wait for a process that was killed in its turn."""


@asynccontextmanager
async def turn_at(store: Store, work: str) -> AsyncIterator[None]:
    turn = store.client.lock(keys.turn(work), timeout=_TURN_SECONDS, raise_on_release_error=False)
    async with turn:

        async def keep_turn() -> None:
            while True:
                await turn.reacquire()
                await asyncio.sleep(_TURN_SECONDS / 5)

        keeping = asyncio.create_task(keep_turn())
        try:
            yield
        finally:
            await cancel_all([keeping])
