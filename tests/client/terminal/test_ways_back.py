import asyncio

import pytest

from kabal_client.terminal.arriving import arrive as arrive_in_terminal
from kabal_client.terminal.links import Invitation, read_invitation
from kabal_client.terminal.trouble import Trouble
from tests.support.operating import as_operator
from tests.support.servers import eventually


@pytest.fixture
def typing(monkeypatch):
    """The lines that the user will type. A question beyond them fails the test."""
    lines = []
    monkeypatch.setattr("builtins.input", lambda prompt: print(prompt) or lines.pop(0))
    return lines


async def who(server, name, invitation=None):
    async with arrive_in_terminal(server.url, name, invitation or Invitation(), may_ask=True) as me:
        return me.id


async def test_a_known_name_is_asked_about_and_a_code_or_a_link_signs_in(
    server, arrive, typing, capsys
):
    old = await arrive(server, "Terminal Tove")
    typing += ["y", "2222 2222", (await old.api.make_code()).code]
    assert await who(server, "Terminal Tove") == old.id
    assert "is wrong, used or too old" in capsys.readouterr().out
    assert await who(server, None) == old.id

    await old.api.sign_out_others()
    typing += ["n"]
    assert await who(server, "Terminal Tove") != old.id
    assert "You were signed out" in capsys.readouterr().out
    assert await who(server, None, read_invitation(await old.api.make_link())) == old.id


@pytest.mark.slow
async def test_the_operator_is_asked_and_may_say_no(server, arrive, typing):
    old = await arrive(server, "Terminal Ulf")
    async with as_operator(server) as services:

        async def number():
            waiting = (await services.admin.way_back.waiting()).requests
            return next((one.number for one in waiting if one.name == old.name), None)

        typing += ["y", "", "y", ""]
        arriving = asyncio.create_task(who(server, old.name))
        await services.admin.way_back.decline("", await eventually(number))
        with pytest.raises(Trouble, match="The answer was no"):
            await arriving
        arriving = asyncio.create_task(who(server, old.name))
        await services.admin.way_back.approve("", await eventually(number), None)
        assert await arriving == old.id
