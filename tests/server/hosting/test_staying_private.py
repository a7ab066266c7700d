"""A private server stays private with its data, and its data with its user."""

import asyncio
import re
import stat
import subprocess
from pathlib import Path

import pytest

from kabal_protocol.wire.events import CloseCode
from kabal_server.admin.backups.file import open_backup
from kabal_server.admin.backups.taking import back_up
from kabal_server.hosting.restoring import restore_backup
from kabal_server.settings import Settings
from tests.support.servers import kabal

COMPOSE = Path(__file__).parents[3] / "docker-compose.yml"


def is_private(server):
    return {200: False, 403: True}[server.fetch("/api/leaderboards/wins")[0]]


def given_by_compose(**dot_env):
    """A node's settings. Compose fills in variables as a shell does."""
    block = re.search(r"x-node:.*?  environment:\n(.*?)\n  \w", COMPOSE.read_text(), re.S)[1]

    def filled(value):
        echo = ["/bin/sh", "-c", f'printf %s "{value}"']
        return subprocess.check_output(echo, env=dot_env, text=True)

    return {name.lower(): filled(value) for name, value in re.findall(r"KABAL_(\w+): (.*)", block)}


def test_it_is_private_at_every_start_until_it_is_opened(start_server):
    server = start_server("--private")
    for flags, expected in (([], True), (["--no-private"], False), ([], False)):
        server.stop()
        server.arguments = ["serve", *flags]
        assert is_private(server.start()) == expected
        told = kabal("admin", "invite", data_dir=server.data_dir).stderr
        assert ("open to all" not in told) == expected


async def test_under_compose_the_word_is_given_once_and_every_node_follows(
    start_redis, start_server, arrive, dial
):
    store = {"redis_url": start_redis().url}
    earlier = start_server(**given_by_compose() | store, heartbeat_seconds=1)
    code, tv = await (await arrive(earlier)).create_room(), await dial(earlier)
    await tv.send("tv_hello", version=1, code=code)
    await tv.next("room")
    closed = asyncio.create_task(tv.close_code())
    await asyncio.to_thread(start_server, **given_by_compose(KABAL_PRIVATE="true") | store)
    assert (await closed, is_private(earlier)) == (CloseCode.RECONNECT, True)
    later = start_server(**given_by_compose(KABAL_DOMAIN="kabal.test") | store, workers=2)
    assert is_private(later)
    assert kabal("admin", "invite", **store).stdout.startswith("https://kabal.test/#")


@pytest.mark.parametrize(("in_backup", "in_store"), [(1, None), (1, 0), (0, 1)])
async def test_a_restore_never_opens_a_server(
    site, open_site, start_redis, tmp_path, in_backup, in_store
):
    await site.node.store.call("HSET", "kabal:meta", "private", in_backup)
    await back_up(Settings(redis_url=site.node.settings.redis_url), tmp_path / "backup")
    other = start_redis().url
    if in_store is not None:
        await (await open_site(other)).node.store.call("HSET", "kabal:meta", "private", in_store)
    with open_backup(tmp_path / "backup") as backup:
        await restore_backup(Settings(redis_url=other, data_dir=tmp_path), backup, replace=True)
    assert (await open_site(other)).node.settings.private


def test_no_other_user_can_read_a_data_folder_from_before(start_server):
    server = start_server()
    server.stop()
    for path in (server.data_dir, *server.data_dir.iterdir()):
        path.chmod(0o755 if path.is_dir() else 0o644)
    server.start()
    for path in (server.data_dir, *server.data_dir.rglob("*")):
        assert not path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO), path
