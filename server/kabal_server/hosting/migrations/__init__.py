"""Bringing older data up to today's format. Nothing outside this folder knows an older shape.

A migration is one function from a format to the next. It reads and writes plain JSON, and uses
none of today's models or keys, since those will change again. It may be killed anywhere and run
again, so each step leaves alone what it has converted.
"""

import logging
from collections.abc import Awaitable, Callable

from kabal_server.admin.turns import turn_at
from kabal_server.hosting.leases import is_served
from kabal_server.hosting.migrations import to_format_2
from kabal_server.settings import SetupError
from kabal_server.store import Store, keys
from kabal_server.store.store import FORMAT, read_meta
from kabal_server.web.floors import Floors

log = logging.getLogger(__name__)

_TO: dict[int, Callable[[Store], Awaitable[None]]] = {2: to_format_2.migrate}


async def bring_up_to_date(floors: Floors, *, is_alone: bool) -> None:
    """Before anything else uses the store. `is_alone` if no node can be serving from it."""
    store = floors.store
    if store.format == FORMAT:
        return
    async with turn_at(store, "migration"):
        await read_meta(store, store.shards.count)
        if store.format == FORMAT:  # Another node has done it meanwhile.
            return
        if not store.is_half_migrated:
            await _check_unserved(store, is_alone)
            await floors.admin.backups.before_upgrade()
            await _check_unserved(store, is_alone)  # One may have started during the backup.
        log.warning("Upgrading the data", extra={"from": store.format, "to": FORMAT})
        await _convert(store, store.format)
        # Before anyone is served, so that no board mixes an older release's rules with today's.
        await floors.results.ledger.rebuild()
        await _mark_as_done(store)


async def migrate(store: Store, start: int) -> None:
    """The data alone. Its boards must be rebuilt before they are shown."""
    await _convert(store, start)
    await _mark_as_done(store)


async def _convert(store: Store, start: int) -> None:
    for format in range(start + 1, FORMAT + 1):
        # The number comes first, so that an older release refuses data that is half converted.
        await store.call("HSET", keys.META, "format", format, "migrating", format - 1)
        await _TO[format](store)


async def _mark_as_done(store: Store) -> None:
    await store.call("HDEL", keys.META, "migrating")
    store.format, store.is_half_migrated = FORMAT, False


async def _check_unserved(store: Store, is_alone: bool) -> None:
    if not is_alone and await is_served(store):
        raise SetupError(
            "An older Kabal is serving from this store, and this version must upgrade its data:"
            " stop every node, then start this one"
        )
