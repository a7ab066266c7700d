"""The connection to Redis, which is the only state and the only clock."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from redis.asyncio import Redis
from redis.asyncio.cluster import RedisCluster
from redis.exceptions import (
    AuthenticationError,
    BusyLoadingError,
    NoScriptError,
    RedisClusterException,
    RedisError,
)

from kabal_protocol.wire.shapes import Millis
from kabal_server.settings import SetupError
from kabal_server.store import keys
from kabal_server.store.scripts import Script
from kabal_server.store.urls import client_for, shown

FORMAT = 1
STORE_FAULTS = (RedisError, RedisClusterException)
"""Whatever the cause, the answer is the same: acknowledge nothing, and try again."""

_FIRST_START = Script(__file__, "first_start")
# redis-py's cluster and Sentinel pools raise when they run dry, so calls queue here first.
_MOST_CALLS_AT_ONCE = 48

Argument = str | bytes | int | float


class Store:
    shards: keys.Shards
    installation: str
    """Tells this data set from others on the same host name, in cookies."""

    def __init__(self, client: Redis | RedisCluster) -> None:
        self.client = client
        self.is_cluster = isinstance(client, RedisCluster)
        self._turns = asyncio.Semaphore(_MOST_CALLS_AT_ONCE)
        self._clock_offset = 0.0

    async def call(self, *command: Argument) -> Any:
        """Send one command, such as `call("HGET", key, field)`."""
        async with self._turns:
            return await self.client.execute_command(*command)

    async def call_each(self, commands: Sequence[Sequence[Argument]]) -> list[Any]:
        """Send commands for any keys in one round trip. They are not atomic together."""
        async with self._turns:
            pipeline = self.client.pipeline(transaction=False)
            for command in commands:
                pipeline.execute_command(*command)
            replies: list[Any] = await pipeline.execute()
            return replies

    async def run(self, script: Script, keys: Sequence[str], *arguments: Argument) -> Any:
        try:
            return await self.call("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except NoScriptError:
            return await self.call("EVAL", script.source, len(keys), *keys, *arguments)

    def shard_groups(self) -> list[list[int]]:
        """The shards that one script call may serve together: all, unless on a cluster."""
        every = list(range(self.shards.count))
        return [[shard] for shard in every] if self.is_cluster else [every]

    def now(self) -> Millis:
        """Redis's time, as carried forward from the last reading. Scripts have the last word."""
        return int(time.monotonic() * 1000 + self._clock_offset)

    def set_clock(self, now: Millis) -> None:
        self._clock_offset = now - time.monotonic() * 1000


@asynccontextmanager
async def connected(url: str, shards: int) -> AsyncIterator[Store]:
    """Reach the Redis at `url`, marking it as ours with this many shards if it is new."""
    store = Store(client_for(url))
    try:
        try:
            if await _turns_out_to_be_a_cluster(store):
                await store.client.aclose()
                store = Store(client_for(url.replace("://", "+cluster://", 1)))
            await _read_meta(store, shards)
        except AuthenticationError:
            raise SetupError(f"Redis at {shown(url)} wants another password in its URL") from None
        except STORE_FAULTS as fault:
            raise SetupError(
                f"Cannot use Redis at {shown(url)} ({str(fault).splitlines()[0].rstrip('.')}): "
                "start it, or leave out --redis-url to use the embedded store"
            ) from None
        yield store
    finally:
        await store.client.aclose()


async def _turns_out_to_be_a_cluster(store: Store) -> bool:
    while not store.is_cluster:
        try:
            await store.call("PING")
            return bool((await store.call("INFO", "cluster")).get("cluster_enabled"))
        except BusyLoadingError:
            await asyncio.sleep(0.05)
    return False


async def _read_meta(store: Store, shards: int) -> None:
    now, stored_format, stored_shards, installation = await store.run(
        _FIRST_START, [keys.META], FORMAT, shards, secrets.token_hex(4)
    )
    if int(stored_format) > FORMAT:
        raise SetupError("This data was written by a newer Kabal: upgrade Kabal to use it")
    store.set_clock(now)
    store.shards = keys.Shards(int(stored_shards))
    store.installation = installation.decode()
