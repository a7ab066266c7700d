import pytest
from aiohttp.test_utils import TestServer

from tests.support.chat_services import StandIn
from tests.support.clubs import Club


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
async def club(site, stand_in):
    """A group of three, connected to a plain webhook."""
    club = await Club.found(site, "The office", "Ada", "Bo", "Cy")
    await club.connect(await stand_in())
    return club
