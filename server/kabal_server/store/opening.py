"""The store that the settings name, for a command that works beside or without a server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kabal_server.settings import Settings
from kabal_server.store.embedded import store_url
from kabal_server.store.store import Store, connected


@asynccontextmanager
async def open_store(settings: Settings) -> AsyncIterator[Store]:
    async with store_url(settings, share=True) as url, connected(url, settings.shards) as store:
        yield store
