"""What the log at start, the operator's page and `kabal doctor` say of the store."""

from kabal_server.settings import Settings
from kabal_server.store.health import store_problems
from kabal_server.store.store import connected


async def test_each_fault_is_named_with_its_remedy_though_config_is_refused(start_redis):
    redis = start_redis("--user", "kabal", "on", ">pw", "~*", "&*", "+@all", "-config")
    settings = Settings(redis_url=redis.url.replace("//", "//kabal:pw@"))
    async with connected(settings.redis_url, 16) as store:

        async def codes():
            return [problem.code for problem in await store_problems(store, settings)]

        with redis.client() as client:
            assert await codes() == []
            assert client.keys() == [b"kabal:meta"]

            client.config_set("maxmemory-policy", "volatile-lru")
            assert await codes() == []  # With no limit, nothing is evicted.
            client.config_set("maxmemory", "100mb", "appendonly", "no")
            assert list(map(str, await store_problems(store, settings))) == [
                "Redis deletes data when its memory is full (maxmemory-policy is volatile-lru): "
                "set maxmemory-policy to noeviction",
                "Redis keeps no append-only file, so a restart loses data: "
                "set appendonly to yes, and appendfsync to always",
            ]

            client.config_set("maxmemory-policy", "noeviction", "appendonly", "yes")
            client.config_set("maxmemory", "1")
            assert await codes() == ["store_cannot_write", "store_memory_nearly_full"]
            client.config_set("maxmemory", "0")
            client.replicaof("127.0.0.1", redis.port)
            assert await codes() == ["store_cannot_write"]
        redis.kill()
        assert await codes() == ["store_away"]
