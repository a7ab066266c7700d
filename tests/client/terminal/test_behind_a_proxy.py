"""A proxy that lets pages through but no websockets is named as the cause."""

from typer.testing import CliRunner

from kabal_server.cli.main import app
from tests.support.decks import OPEN_DECK
from tests.support.proxy import Proxy, without_upgrade
from tests.support.typist import at_terminal


def test_the_command_names_a_proxy_that_drops_upgrade(server, monkeypatch):
    monkeypatch.setattr("kabal_client.terminal.arriving.check_terminal", lambda: None)
    with Proxy(server.port, rewrite=without_upgrade) as proxy:
        command = ["play", f"{proxy.url}/r/CDFGHJ", "--name", "Ada", "--language", "en"]
        done = CliRunner().invoke(app, command)
    (line,) = done.stderr.splitlines()
    assert done.exit_code == 1
    assert line.startswith(f"Kabal answers at {proxy.url}, but a proxy")
    assert "Upgrade header" in line


async def test_a_proxy_that_breaks_in_a_game_is_named_until_it_is_mended(server, arrive):
    with Proxy(server.port) as proxy:
        ada = await arrive(proxy)
        await ada.practise(deck=OPEN_DECK)
        async with at_terminal(ada, proxy) as terminal:
            proxy.rewrite = without_upgrade
            proxy.cut()
            await terminal.see("a proxy blocks WebSockets")
            proxy.rewrite = None
            await terminal.see("Friendly: practice")
            assert not ada.is_blocked


async def test_a_cut_connection_is_told_on_every_screen_and_so_is_its_cause(server, arrive):
    with Proxy(server.port) as proxy:
        async with at_terminal(await arrive(proxy), proxy) as terminal:
            terminal.type("?")
            await terminal.see("Controls")
            proxy.cut(stay_down=True)
            await terminal.see("Reconnecting")
            proxy.rewrite = without_upgrade
            proxy.mend()
            await terminal.see("a proxy blocks WebSockets")
