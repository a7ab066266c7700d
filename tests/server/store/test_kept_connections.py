import asyncio

import pytest
from redis import exceptions

from kabal_server.store.store import reached


@pytest.fixture
async def asking(start_redis, exits):
    redis = start_redis()
    store = await exits.enter_async_context(reached(f"{redis.url}?socket_timeout=2"))
    sha = await store.call("SCRIPT LOAD", "redis.call('SET', 'last', ARGV[1]) return ARGV[1]")
    with redis.client() as client:
        yield client, lambda word: store.call("EVALSHA", sha, 0, word)


async def test_a_call_that_is_given_up_leaves_no_reply_for_the_next(asking):
    client, echo = asking
    assert await echo("first") == b"first"
    client.execute_command("CLIENT", "PAUSE", 600_000, "WRITE")
    with pytest.raises(exceptions.TimeoutError):
        await echo("timed out")
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(echo("cancelled"), 0.05)
    client.execute_command("CLIENT", "UNPAUSE")
    assert await echo("last") == b"last"


async def test_a_connection_that_died_while_idle_is_replaced(asking):
    client, echo = asking
    await echo("first")
    assert client.client_kill_filter(_type="normal", skipme=True) >= 1
    assert await echo("second") == b"second"
