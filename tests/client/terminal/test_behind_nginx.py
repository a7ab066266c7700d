"""The SDK and the terminal reach a server under a path and behind a password."""

import asyncio
import json

import pytest
from typer.testing import CliRunner

from kabal_client import connect, open_api
from kabal_client.terminal.arriving import arrive
from kabal_client.terminal.links import Invitation, find_server, read_invitation
from kabal_client.terminal.trouble import Trouble
from kabal_server.cli.main import app
from tests.support.decks import OPEN_DECK
from tests.support.servers import kabal


async def test_under_a_path_and_behind_a_password(start_server, nginx, tmp_path, monkeypatch):
    proxy = nginx("/kabal", password=True)
    server = start_server("--public-url", proxy.url, trusted_proxies="127.0.0.1")
    address = proxy.before(server).with_password
    async with connect(address, "Ada") as ada:
        code = await ada.create_room(deck=OPEN_DECK)
        assert await ada.api.rename("Ada L") == "Ada L"
        assert (await ada.api.make_link()).startswith(f"{proxy.url}/link#")
        for link in (f"{address}/", f"{address}/r/{code}.", f"{address}/daily", server.url):
            async with open_api(link, ada.token) as api:
                assert (await api.rename("Ada")) == "Ada"
        invitation = read_invitation(f"Come: {address}/r/{code}!")
        assert invitation == Invitation(address, code)
        async with arrive(invitation.server, "Bo", invitation) as bo:
            assert bo.link == ada.link == f"{proxy.url}/r/{code}"
    remembered = (tmp_path / "config/kabal/players.json").read_text()
    assert proxy.url in remembered and "family" not in remembered
    assert await find_server(f"{address}/boards/wins") == address
    assert json.loads(kabal("board", "wins", "--server", address, "--json").stdout)["entries"] == []

    # The command itself, up to the screen that it would open.
    played_at = []

    async def play(server, *_, **__):
        played_at.append(server)

    monkeypatch.setattr("kabal_client.terminal.arriving.check_terminal", lambda: None)
    monkeypatch.setattr("kabal_client.terminal.arriving.play", play)
    for link in ([f"{address}/"], ["--server", f"{address}/daily"], [f"{address}/daily"]):
        command = ["play", *link, "--name", "Bo", "--language", "en"]
        done = await asyncio.to_thread(CliRunner().invoke, app, command)
    assert played_at == [address, address]
    assert done.stderr.startswith(f"{proxy.url}/daily is not the link of a room")

    for wrong in (proxy.url, proxy.url.replace("//", "//family:hunter2@")):
        with pytest.raises(ConnectionError, match=f"^a proxy at {proxy.url} wants its password"):
            async with connect(wrong, "Ada"):
                pass
        with pytest.raises(ConnectionError, match=f"^a proxy at {proxy.url} wants its password"):
            async with open_api(wrong) as api:
                await api.board("wins")
        with pytest.raises(Trouble, match=f"^{proxy.url} needs the right password"):
            await find_server(wrong)


async def test_any_link_to_a_server_with_no_path_still_leads_to_it(server):
    for link in (f"{server.url}/anything/at/all", f"{server.url.replace('http', 'ws')}/ws"):
        async with connect(link, "Ada") as ada:
            assert await ada.api.my_groups() == []
