"""What is wrong with the store, for the log at start, the operator's page and `kabal doctor`.

It asks INFO and never CONFIG, which a managed Redis refuses.
"""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from redis.asyncio.cluster import RedisCluster
from redis.exceptions import ResponseError

from kabal_server.settings import Settings
from kabal_server.store import keys
from kabal_server.store.store import STORE_FAULTS, CommandFailed, Store, cause_of

Code = Literal[
    "store_away",
    "store_cannot_write",
    "store_evicts",
    "store_keeps_no_file",
    "store_memory_nearly_full",
    "disk_nearly_full",
    "backup_failed",
]

REMEDIES: dict[Code, tuple[str, str]] = {
    "store_away": ("The store does not answer", "start it, and read its log"),
    "store_cannot_write": (
        "The store cannot write, so moves wait",
        "give it more disk or memory, or point Kabal at its master",
    ),
    "store_evicts": (
        "Redis deletes data when its memory is full",
        "set maxmemory-policy to noeviction",
    ),
    "store_keeps_no_file": (
        "Redis keeps no append-only file, so a restart loses data",
        "set appendonly to yes, and appendfsync to always",
    ),
    "store_memory_nearly_full": ("Redis has nearly used up its memory", "raise maxmemory"),
    "disk_nearly_full": ("The data folder's disk is nearly full", "free some space"),
    "backup_failed": ("The last backup failed", "mend the cause, and run `kabal admin backup`"),
}
"""What each code means, and what to do."""

BACKUP_FAILURE = "backup_failure"
"""The field of the meta hash that says why the last backup failed."""

_MEGABYTE = 1_000_000
_SPARE_BYTES = 200 * _MEGABYTE
_MOST_MEMORY = 0.9


class Problem(NamedTuple):
    code: Code
    detail: str = ""
    """A figure or a cause, in English."""

    def __str__(self) -> str:
        what, remedy = REMEDIES[self.code]
        return f"{what} ({self.detail}): {remedy}" if self.detail else f"{what}: {remedy}"


async def store_problems(store: Store, settings: Settings) -> list[Problem]:
    """Each code at most once, the worst first. It changes nothing, and raises no store's fault."""
    found: list[Problem] = []
    data_bytes = 0
    try:
        for info in await info_of(store):
            found += _in_configuration(info)
            data_bytes = info.get("aof_current_size", 0)
        if cause := await store.call("HGET", keys.META, BACKUP_FAILURE):
            found.append(Problem("backup_failed", cause.decode()))
        # Refused whenever a write would be, and otherwise does nothing: there is no such key.
        await store.call("SET", keys.quota("probe", ""), "", "XX")
    except (ResponseError, CommandFailed) as fault:
        found.append(Problem("store_cannot_write", cause_of(fault)))
    except STORE_FAULTS as fault:
        found.append(Problem("store_away", cause_of(fault)))
    if not settings.redis_url:
        found += _on_disk(settings.data_dir.expanduser(), data_bytes)
    by_code = {problem.code: problem for problem in found}
    return [by_code[code] for code in REMEDIES if code in by_code]


async def info_of(store: Store, *sections: str, replicas: bool = False) -> list[dict[str, Any]]:
    """INFO from the one Redis, or from each of a cluster's masters."""
    if isinstance(client := store.client, RedisCluster):
        await client.initialize()
        servers = client.get_nodes() if replicas else client.get_primaries()
        return [await client.info(*sections, target_nodes=server) for server in servers]
    return [await store.call("INFO", *sections)]


def _in_configuration(info: dict[str, Any]) -> Iterator[Problem]:
    """A managed Redis may leave any field out, and is then given the benefit of the doubt."""
    limit, policy = info.get("maxmemory"), info.get("maxmemory_policy", "noeviction")
    if policy != "noeviction" and limit != 0:
        yield Problem("store_evicts", f"maxmemory-policy is {policy}")
    if info.get("aof_enabled") == 0:
        yield Problem("store_keeps_no_file")
    if limit and (share := info.get("used_memory", 0) / limit) > _MOST_MEMORY:
        yield Problem("store_memory_nearly_full", f"{share:.0%} of {limit / _MEGABYTE:,.0f} MB")


def _on_disk(folder: Path, data_bytes: int) -> Iterator[Problem]:
    with suppress(OSError):
        free = shutil.disk_usage(folder).free
        # A rewrite of the store's file and a backup may each need as much room as the data has.
        if free < _SPARE_BYTES + 2 * data_bytes:
            yield Problem("disk_nearly_full", f"{free / _MEGABYTE:,.0f} MB left")
