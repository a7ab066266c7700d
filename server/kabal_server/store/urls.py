"""From a URL to a client for one Redis, a Sentinel group or a cluster."""

import re
from typing import Any
from urllib.parse import unquote, urlsplit

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.cluster import ClusterNode, RedisCluster
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as RedisConnectionError

from kabal_server.settings import SetupError

_CONNECTIONS = 64
_FORMS = (
    "redis://HOST:PORT/DB, redis+cluster://HOST:PORT,HOST:PORT "
    "or redis+sentinel://HOST:PORT,HOST:PORT/MASTER"
)


def client_for(url: str) -> Redis | RedisCluster:
    options: dict[str, Any] = {
        # One retry replaces a pooled connection that died while idle. Longer
        # outages are for the caller, who knows what to tell the player.
        "retry": Retry(NoBackoff(), 1, (RedisConnectionError,)),
        "socket_connect_timeout": 2,
        "protocol": 2,
    }
    try:
        parts = urlsplit(url)
        transport, _, layout = parts.scheme.partition("+")
        if not layout:
            pool = BlockingConnectionPool.from_url(url, max_connections=_CONNECTIONS, **options)
            return Redis.from_pool(pool)
        if transport not in ("redis", "rediss") or layout not in ("cluster", "sentinel"):
            raise ValueError("unknown scheme")

        options |= {
            "username": unquote(parts.username or "") or None,
            "password": unquote(parts.password or "") or None,
        }
        if transport == "rediss":
            options["ssl"] = True
        hosts = _hosts(parts.netloc, 6379 if layout == "cluster" else 26379)
        if layout == "cluster":
            nodes = [ClusterNode(host, port) for host, port in hosts]
            return RedisCluster(startup_nodes=nodes, require_full_coverage=False, **options)
        return _sentinel_client(hosts, parts.path, parts.query, options)
    except (ValueError, TypeError):
        raise SetupError(f"Cannot read the Redis URL {shown(url)}: write {_FORMS}") from None


def shown(url: str) -> str:
    """The URL without its passwords."""
    return re.sub(r"(?<=password=)[^&]*", "***", re.sub(r"[^/]*@", "***@", url))


def _hosts(netloc: str, usual_port: int) -> list[tuple[str, int]]:
    hosts = [urlsplit(f"//{host}") for host in netloc.rpartition("@")[2].split(",")]
    return [(host.hostname or "localhost", host.port or usual_port) for host in hosts]


def _sentinel_client(
    hosts: list[tuple[str, int]], path: str, query: str, options: dict[str, Any]
) -> Redis:
    master, _, database = path.strip("/").partition("/")
    if not master:
        raise ValueError("no master's name")
    password = unquote(query.removeprefix("sentinel_password=")) or None
    to_sentinels = options | {"username": None, "password": password, "socket_timeout": 1}
    sentinel = Sentinel(hosts, sentinel_kwargs=to_sentinels, **options)
    client: Redis = sentinel.master_for(master, db=int(database or 0))
    return client
