"""Reaching Redis by a URL, and the one line that says why not."""

import socket

import pytest

from kabal_server.settings import SetupError
from kabal_server.store import keys
from kabal_server.store.store import FORMAT, connected, reached
from kabal_server.store.urls import client_for


async def refusal(url):
    with pytest.raises(SetupError) as refused:
        async with connected(url, 16):
            pass
    (line,) = str(refused.value).splitlines()
    assert "hunter" not in line
    return line


@pytest.mark.parametrize(
    "url",
    [
        "localhost:6379",
        "http://:hunter2@localhost",
        "redis://user:hunter2",
        "redis://:hunter/2@localhost",
        "redis://:1#hunter@localhost",
        "redis://localhost/hunter2",
        "redis://localhost?pasword=hunter2",
        "redis+cluster://:hunter2@localhost:port",
        "redis+cluster://localhost?pasword=hunter2",
        "redis+sentinel://:hunter2@localhost",
        "redis+sentinel://localhost/kabal?pasword=hunter2",
        "redis+ring://localhost",
    ],
)
def test_a_bad_url_is_refused_with_the_right_forms(url):
    with pytest.raises(SetupError, match="Cannot read the Redis URL: write redis://") as refused:
        client_for(url)
    assert "hunter" not in str(refused.value)


@pytest.mark.parametrize(
    "form",
    [
        "redis://:hunter2@{}",
        "redis://{}?password=hunter2",
        "redis+cluster://:hunter2@{}",
        "redis+sentinel://:hunter2@{}/kabal?sentinel_password=hunter3",
    ],
)
async def test_no_answer_and_a_wrong_password_are_told_apart(form, start_redis):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "start it" in await refusal(form.format(f"127.0.0.1:{deaf.getsockname()[1]}"))
    guarded = start_redis("--requirepass", "sesame")
    assert "wants another password" in await refusal(form.format(f"127.0.0.1:{guarded.port}"))


async def test_a_password_may_hold_any_sign(start_redis):
    guarded = start_redis("--requirepass", "a/b@c#")
    async with connected(f"redis://:a%2Fb%40c%23@127.0.0.1:{guarded.port}/3", 16) as store:
        assert store.name == f"redis://***@127.0.0.1:{guarded.port}/3"


async def test_the_first_start_fixes_the_shards_and_newer_data_is_left_alone(start_redis):
    url = start_redis().url
    async with connected(url, 4) as first, connected(url, 16) as second:
        assert (second.shards.count, second.installation) == (4, first.installation)
        await first.call("HSET", keys.META, "format", FORMAT + 1)
    assert "upgrade Kabal" in await refusal(url)


async def test_a_connection_that_died_while_idle_is_replaced(start_redis):
    redis = start_redis()
    async with reached(redis.url) as store:
        with redis.client() as client:
            assert client.client_kill_filter(_type="normal", skipme=True) >= 1
        assert await store.call("ECHO", "again") == b"again"
