"""The connection to Redis, which is the only state and the only clock."""

import asyncio
import logging
import math
import re
import secrets
import time
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from importlib.metadata import version
from itertools import compress
from typing import Any

from redis.asyncio import Redis
from redis.asyncio.cluster import RedisCluster
from redis.exceptions import (
    AuthenticationError,
    BusyLoadingError,
    DataError,
    NoScriptError,
    ReadOnlyError,
    RedisClusterException,
    RedisError,
    ResponseError,
)

from kabal_protocol.wire.shapes import Millis
from kabal_server.settings import SetupError
from kabal_server.store import keys
from kabal_server.store.program import OLDEST_VERSION
from kabal_server.store.scripts import Script
from kabal_server.store.shards import Shards
from kabal_server.store.urls import client_for, shown
from kabal_server.store.zones import machine_zone

log = logging.getLogger(__name__)

FORMAT = 2
"""Of the data. hosting/migrations brings older data up to it."""
RELEASE = version("kabal")
STORE_FAULTS = (RedisError, RedisClusterException)
"""Redis is away, loading, full, read-only or failing over: acknowledge nothing, and try again."""

_FOR_EACH = Script(__file__, "for_each")
_FIRST_START = Script(__file__, "first_start")
# redis-py's cluster and Sentinel pools raise when they run dry, so calls queue here first.
_MOST_CALLS_AT_ONCE = 48
_KEYS_A_BATCH = 500
# The cluster and Sentinel clients wrap this fault in one of their own.
_WRONG_PASSWORD = re.compile(r"Authentication|invalid username-password")
# How Redis says "not now". Any other refusal is about the command or its keys.
_PASSING = {
    *("OOM", "MISCONF", "READONLY", "NOREPLICAS", "BUSY", "UNBLOCKED", "NOSCRIPT"),
    *("MASTERDOWN", "CLUSTERDOWN", "TRYAGAIN", "MOVED", "ASK"),
}

Argument = str | bytes | int | float


class CommandFailed(Exception):
    """Redis is well, but will not run this command or script. Waiting does not help."""


class Store:
    shards: Shards
    installation: str
    """Tells this data set from others on the same host name, in cookies."""
    zone: str
    """Where its day turns. Read it from `Floors.settings`, since the host may set another."""
    was_private: bool
    """When it was reached. Read `Floors.settings` for this too."""
    format: int
    """Of its data, which only a migration or a backup may find older than `FORMAT`."""
    is_half_migrated: bool
    release: str | None
    """The version of Kabal that it was last made ready for."""

    def __init__(self, url: str) -> None:
        self.client = client_for(url)
        self.name = shown(url)
        self.is_cluster = isinstance(self.client, RedisCluster)
        self._turns = asyncio.Semaphore(_MOST_CALLS_AT_ONCE)
        self._clock_offset = 0.0
        self._reconnected_at = -math.inf

    async def call(self, *command: Argument) -> Any:
        """Send one command, such as `call("HGET", key, field)`."""
        async with self._turns:
            try:
                return await self.client.execute_command(*command)
            except RedisError as fault:
                await self.class_fault(fault)
                raise

    async def call_each(self, commands: Sequence[Sequence[Argument]]) -> list[Any]:
        """Send commands for any keys in one round trip. They are not atomic together."""
        async with self._turns:
            pipeline = self.client.pipeline(transaction=False)
            for command in commands:
                pipeline.execute_command(*command)
            try:
                replies: list[Any] = await pipeline.execute()
            except RedisError as fault:
                await self.class_fault(fault)
                raise
            return replies

    async def class_fault(self, fault: Exception) -> None:
        """Raise `CommandFailed` for whatever is no outage, so that nobody takes it for one."""
        if isinstance(fault, ReadOnlyError):
            await self._leave_replica()
        elif isinstance(fault, ResponseError | DataError) and fault.status_code not in _PASSING:
            raise CommandFailed(cause_of(fault)) from None

    async def _leave_replica(self) -> None:
        """After a failover the address leads to the new master, but open connections do not.

        All are closed, since those that only read or listen would never notice.
        """
        since = time.monotonic() - self._reconnected_at
        if not isinstance(self.client, Redis) or since < 1:
            return
        self._reconnected_at = time.monotonic()
        if since > 60:
            log.warning("Redis has become a replica, so Kabal connects again")
        with suppress(*STORE_FAULTS):
            await self.client.connection_pool.disconnect()

    async def for_each(self, command: str, keys: Sequence[str], *arguments: Argument) -> list[Any]:
        """One command on many keys. A script costs the node far less than a pipeline."""
        if self.is_cluster or not keys:
            return await self.call_each([(command, key, *arguments) for key in keys])
        replies: list[Any] = await self.run(_FOR_EACH, keys, command, *arguments)
        return replies

    async def read_each(self, command: str, keys: Sequence[str], *field: str) -> list[Any]:
        """`GET` or `HGET` on many keys. One of the wrong type is logged, and read as missing."""
        with suppress(CommandFailed):
            return await self.for_each(command, keys, *field)
        values = dict.fromkeys(keys)
        for key in values:
            # Without its last part, which can be a room's code or a group's link.
            with failing_alone("A key cannot be read", key=f"{key.rpartition(':')[0]}:…"):
                values[key] = await self.call(command, key, *field)
        return [values[key] for key in keys]

    async def members_among(self, key: str, members: Iterable[str]) -> set[str]:
        """Those of these that are in a set."""
        asked = list(members)
        return {*compress(asked, await self.call("SMISMEMBER", key, *asked) if asked else ())}

    async def run(self, script: Script, keys: Sequence[str | bytes], *arguments: Argument) -> Any:
        try:
            return await self.call("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except NoScriptError:
            return await self.call("EVAL", script.source, len(keys), *keys, *arguments)

    async def scan(self, pattern: str) -> AsyncGenerator[list[str]]:
        """The keys that match, a batch at a time. A key may come twice."""
        batch = []
        try:
            async for key in self.client.scan_iter(match=pattern, count=_KEYS_A_BATCH):
                batch.append(key.decode())
                if len(batch) == _KEYS_A_BATCH:
                    yield batch
                    batch = []
        except RedisError as fault:
            await self.class_fault(fault)
            raise
        if batch:
            yield batch

    async def reach_every_shard(self) -> None:
        """Raise unless all answer: one master of a cluster can be away alone."""
        if self.is_cluster:
            every = range(self.shards.count)
            await self.call_each([("EXISTS", self.shards.due(shard)) for shard in every])

    def shard_groups(self) -> list[list[int]]:
        """The shards that one script call may serve together: all, unless on a cluster."""
        every = list(range(self.shards.count))
        return [[shard] for shard in every] if self.is_cluster else [every]

    def beat_of(self, shard: int) -> str:
        """The key of the heartbeat that a script on this shard can read."""
        return self.shards.beat(shard if self.is_cluster else 0)

    def beats(self) -> list[str]:
        return [self.beat_of(group[0]) for group in self.shard_groups()]

    def now(self) -> Millis:
        """Redis's time, as carried forward from the last reading. Scripts have the last word."""
        return int(time.monotonic() * 1000 + self._clock_offset)

    def set_clock(self, now: Millis) -> None:
        self._clock_offset = now - time.monotonic() * 1000


def cause_of(fault: BaseException) -> str:
    """A store's fault in one line, without the arguments that redis-py quotes from a pipeline."""
    cause = str(fault).rpartition("of pipeline caused error: ")[2].partition("\n")[0]
    # Sentinel's client goes on to list its connections, with their settings.
    return cause.partition(" : ")[0].rstrip(". ") or type(fault).__name__


@contextmanager
def failing_alone(complaint: str, **facts: object) -> Iterator[None]:
    """Around the work on one thing of many. Its fault is logged, and only an outage stops all."""
    try:
        yield
    except STORE_FAULTS:
        raise
    except Exception:
        log.exception(complaint, extra=facts)


@asynccontextmanager
async def connected(url: str, shards: int) -> AsyncIterator[Store]:
    """Reach the Redis at `url`, marking it as ours with this many shards if it is new."""
    async with reached(url) as store:
        with _connect_faults_as_setup_errors(url):
            await read_meta(store, shards)
        yield store


@asynccontextmanager
async def reached(url: str) -> AsyncIterator[Store]:
    """Reach the Redis at `url`, and write nothing. The store has no shards yet."""
    store = Store(url)
    try:
        with _connect_faults_as_setup_errors(url):
            if await _turns_out_to_be_a_cluster(store):
                await store.client.aclose()
                store = Store(url.replace("://", "+cluster://", 1))
            await store.call("EXISTS", keys.META)
        yield store
    finally:
        await store.client.aclose()


async def read_meta(store: Store, shards: int, *, to_restore: bool = False) -> None:
    """A restore may replace data that nothing else can use."""
    marks = "format", FORMAT, "shards", shards, "installation", secrets.token_hex(4)
    now, stored = await store.run(
        _FIRST_START, [keys.META], *marks, "timezone", machine_zone(), "release", RELEASE
    )
    meta = {
        name.decode(): value.decode() for name, value in zip(stored[::2], stored[1::2], strict=True)
    }
    if int(meta["format"]) > FORMAT and not to_restore:
        raise SetupError("This data was written by a newer Kabal: upgrade Kabal to use it")
    if "restoring" in meta and not to_restore:
        raise SetupError(
            "A restore of this data has not finished: wait for it, or run it again with --replace"
        )
    store.set_clock(now)
    store.shards = Shards(int(meta["shards"]))
    store.installation = meta["installation"]
    store.zone = meta.get("timezone", "UTC")
    store.was_private = meta.get("private") == "1"
    store.format = int(meta.get("migrating", meta["format"]))
    store.is_half_migrated = "migrating" in meta
    store.release = meta.get("release")


@contextmanager
def store_faults_as_setup_errors(store: Store) -> Iterator[None]:
    """Around a command's work, once the store has been reached."""
    try:
        yield
    except (CommandFailed, *STORE_FAULTS) as fault:
        raise SetupError(
            f"Redis at {store.name} failed ({cause_of(fault)}): mend that, and run this again"
        ) from None


@contextmanager
def _connect_faults_as_setup_errors(url: str) -> Iterator[None]:
    try:
        yield
    except (CommandFailed, *STORE_FAULTS) as fault:
        if isinstance(fault, AuthenticationError) or _WRONG_PASSWORD.search(str(fault)):
            raise SetupError(f"Redis at {shown(url)} wants another password in its URL") from None
        raise SetupError(
            f"Cannot use Redis at {shown(url)} ({cause_of(fault)}): "
            "start it, or leave out --redis-url to use the embedded store"
        ) from None


async def _turns_out_to_be_a_cluster(store: Store) -> bool:
    while not store.is_cluster:
        try:
            await store.call("PING")
        except BusyLoadingError:
            await asyncio.sleep(0.05)
            continue
        info = await store.call("INFO")
        if int(str(info["redis_version"]).partition(".")[0]) < OLDEST_VERSION:
            raise SetupError(f"Redis at {store.name} is too old: use {OLDEST_VERSION}.0 or newer")
        return bool(info.get("cluster_enabled"))
    return False
