"""From a URL to a client for one Redis, a Sentinel group or a cluster."""

import re
from typing import Any
from urllib.parse import urlsplit

import hiredis
from redis.asyncio import ConnectionPool, Redis
from redis.asyncio.cluster import ClusterNode, RedisCluster
from redis.asyncio.connection import AbstractConnection, parse_url
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import RedisError

from kabal_server.settings import SetupError

_CONNECTIONS = 64
_BUFFERED_BYTES = 32_768
_FORMS = (
    "redis://HOST:PORT/DB, redis+cluster://HOST:PORT,HOST:PORT "
    "or redis+sentinel://HOST:PORT,HOST:PORT/MASTER, with any sign in a password percent-encoded"
)


class _Lean(AbstractConnection):
    """Without two costs that come to a third of a call."""

    def pack_command(self, name: Any, *arguments: Any) -> list[bytes]:  # type: ignore[override]
        """redis-py looks at each argument in Python first, and a batch of moves has hundreds."""
        return [hiredis.pack_command((*name.split(), *arguments))]

    async def send_packed_command(self, command: Any, check_health: bool = True) -> None:
        """A time limit costs a task. A short write never waits, and its reply still has one."""
        limit = self.socket_timeout
        if self.is_connected and sum(map(len, command)) < _BUFFERED_BYTES:
            self.socket_timeout = None
        try:
            await super().send_packed_command(command, check_health)
        finally:
            self.socket_timeout = limit


def client_for(url: str) -> Redis | RedisCluster:
    options: dict[str, Any] = {
        # One retry replaces a pooled connection that died while idle. Longer
        # outages are for the caller, who knows what to tell the player.
        "retry": Retry(NoBackoff(), 1, (RedisConnectionError,)),
        "socket_connect_timeout": 2,
        "protocol": 2,
    }
    try:
        return _client_for(url, options)
    except (ValueError, TypeError, RedisError):
        # Without the URL: in one that cannot be read, any part may be the password.
        raise SetupError(f"Cannot read the Redis URL: write {_FORMS}") from None


def shown(url: str) -> str:
    """A URL that `client_for` has read, without its passwords."""
    return re.sub(r"(?<=//)[^/]*@", "***@", url.partition("?")[0])


def _client_for(url: str, options: dict[str, Any]) -> Redis | RedisCluster:
    parts = urlsplit(url)
    transport, _, layout = parts.scheme.partition("+")
    if transport != "unix" and "@" in parts.path + parts.query + parts.fragment:
        raise ValueError("a sign in the password has ended the address early")
    if not layout:
        if transport != "unix" and not re.fullmatch(r"/?\d*", parts.path):
            raise ValueError("redis-py would take database 0 without a word")
        pool = ConnectionPool.from_url(url, max_connections=_CONNECTIONS, **options)
        pool.connection_class = type("Connection", (_Lean, pool.connection_class), {})
        pool.connection_class(**pool.connection_kwargs)  # Only to refuse an unknown option now.
        return Redis.from_pool(pool)
    if transport not in ("redis", "rediss") or layout not in ("cluster", "sentinel"):
        raise ValueError("unknown scheme")

    user, at, hosts = parts.netloc.rpartition("@")
    options |= parse_url(f"redis://{user}{at}?{parts.query}")
    if transport == "rediss":
        options["ssl"] = True
    if layout == "cluster":
        nodes = [ClusterNode(host, port) for host, port in _hosts(hosts, 6379)]
        return RedisCluster(startup_nodes=nodes, require_full_coverage=False, **options)
    return _sentinel_client(_hosts(hosts, 26379), parts.path, options)


def _hosts(with_commas: str, usual_port: int) -> list[tuple[str, int]]:
    hosts = [urlsplit(f"//{host}") for host in with_commas.split(",")]
    return [(host.hostname or "localhost", host.port or usual_port) for host in hosts]


def _sentinel_client(hosts: list[tuple[str, int]], path: str, options: dict[str, Any]) -> Redis:
    master, _, database = path.strip("/").partition("/")
    if not master:
        raise ValueError("no master's name")
    password = options.pop("sentinel_password", None)
    to_sentinels = options | {"username": None, "password": password, "socket_timeout": 1}
    sentinel = Sentinel(hosts, sentinel_kwargs=to_sentinels, **options)
    client: Redis = sentinel.master_for(master, db=int(database or 0))
    return client
