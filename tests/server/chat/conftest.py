import pytest
from aiohttp.test_utils import TestServer

from tests.server.chat.clubs import Club
from tests.server.chat.stand_ins import StandIn
from tests.server.leaderboards.sites import module_redis, open_site, site  # noqa: F401


@pytest.fixture
def stand_in(exits):
    """A chat service on loopback: `await stand_in("slack")`."""

    async def stand_in(service="json"):
        chat = StandIn(service)
        chat.serve_at(await exits.enter_async_context(TestServer(chat.app)))
        exits.callback(chat.hung_up.set)
        return chat

    return stand_in


@pytest.fixture
async def club(site, stand_in):  # noqa: F811
    """A group of three, connected to a plain webhook."""
    club = await Club.found(site, "The office", "Ada", "Bo", "Cy")
    await club.connect(await stand_in())
    return club
