"""A server that had players, races and a group before it became private."""

import asyncio
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from kabal_client import connect
from tests.support.servers import Kabal, kabal

NAMES = ("Zebedee", "Quillon", "Xylophones")
"""Of two players and their group."""


async def _play(server):
    async with AsyncExitStack() as stack:
        host, guest = [await stack.enter_async_context(connect(server.url, n)) for n in NAMES[:2]]
        group = await host.api.create_group(NAMES[2])
        code = await host.create_room(difficulty="any")
        await guest.join(code)
        await host.start_match(races=1)
        for player in (host, guest):
            await player.wait_for_deal()
            await player.play("d")
        for player in (host, guest):
            await player.give_up()
        await host.wait_for_results()
        return SimpleNamespace(
            player=host.id,
            token=host.token,
            group=group.id,
            code=code,
            race=host.race_id,
            match=host.match_id,
            challenge=(await host.api.create_challenge(difficulty="any")).id,
            today=(await host.api.daily()).day,
        )


@pytest.fixture(scope="session")
def club(tmp_path_factory):
    """`server`, its `invite`, and the ids of what it holds."""
    server = Kabal(tmp_path_factory.mktemp("private"))
    try:
        club = asyncio.run(_play(server.start()))
        server.stop()
        server.arguments.append("--private")
        club.server = server.start()
        link = kabal("admin", "invite", data_dir=server.data_dir).stdout.strip()
        club.invite = link.removeprefix(f"{server.url}/#")
        yield club
    finally:
        server.stop()
    server.assert_no_faults()
