"""The store that the settings name, for a command that works beside or without a server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kabal_server.settings import Settings, SetupError
from kabal_server.store import keys
from kabal_server.store.embedded import has_embedded_data, store_url
from kabal_server.store.store import (
    Store,
    connected,
    reached,
    read_meta,
    store_faults_as_setup_errors,
)


@asynccontextmanager
async def open_store(settings: Settings) -> AsyncIterator[Store]:
    async with store_url(settings, share=True) as url, connected(url, settings.shards) as store:
        yield store


@asynccontextmanager
async def open_existing_store(settings: Settings) -> AsyncIterator[Store]:
    """As `open_store`, but a mistyped place does not become a new, empty Kabal."""
    if not settings.redis_url and not has_embedded_data(settings):
        raise SetupError(
            f"{settings.data_dir} holds no Kabal data, so it is no data folder: check --data-dir"
        )
    async with store_url(settings, share=True) as url, reached(url) as store:
        with store_faults_as_setup_errors(store):
            if not await store.call("EXISTS", keys.META):
                raise SetupError(f"Redis at {store.name} holds no Kabal data: check --redis-url")
            await read_meta(store, settings.shards)
        yield store
