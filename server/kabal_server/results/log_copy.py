"""What a backup and a restore need to know of the boards."""

from collections.abc import AsyncIterator, Sequence
from typing import Literal

from kabal_server.results import keys
from kabal_server.results.log.reading import log_length
from kabal_server.store import Store

_IN_THE_LOG_OR_FROM_IT = (
    keys.LEDGER_LOG,
    keys.LEDGER_ENTRIES,
    keys.LEDGER_EDITIONS,
    keys.REVISION,
    keys.EVERY_EDITION.removesuffix("*"),
)

LogPart = tuple[str, Literal["list", "hash"], list[bytes]]
"""A key, its type, and values to append to it."""


async def read_log(store: Store, at_a_time: int) -> AsyncIterator[LogPart]:
    """The log as long as it is now. No entry ever leaves it, so any length of it is a true past."""
    length = await log_length(store)
    for start in range(0, length, at_a_time):
        ids = await store.call("LRANGE", keys.LEDGER_LOG, start, min(start + at_a_time, length) - 1)
        entries = await store.call("HMGET", keys.LEDGER_ENTRIES, *ids)
        yield keys.LEDGER_LOG, "list", ids
        pairs = zip(ids, entries, strict=True)
        yield keys.LEDGER_ENTRIES, "hash", [value for pair in pairs for value in pair]


def comes_with_the_log(key: str) -> bool:
    """Whether `read_log` and a rebuild bring this key back."""
    return key.startswith(_IN_THE_LOG_OR_FROM_IT)


async def is_log_whole(store: Store) -> bool:
    listed, kept = await store.call_each([("LLEN", keys.LEDGER_LOG), ("HLEN", keys.LEDGER_ENTRIES)])
    return bool(listed == kept)


async def banned_for_good(store: Store) -> set[str]:
    return {id.decode() for id in await store.call("SMEMBERS", keys.BANNED_FOR_GOOD)}


async def deleted(store: Store) -> set[str]:
    """The players whose deletion is in the log."""
    found = store.client.hscan_iter(keys.LEDGER_ENTRIES, match="deletion:*", count=1000)
    return {id.decode().partition(":")[2] async for id, _ in found}


async def uncounted(store: Store, races: Sequence[str]) -> list[str]:
    counted = await store.call("HMGET", keys.LEDGER_ENTRIES, *races) if races else []
    return [race for race, entry in zip(races, counted, strict=True) if not entry]
