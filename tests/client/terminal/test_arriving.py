import json
import stat

import pytest
from typer.testing import CliRunner

from kabal_client import Refused
from kabal_client.terminal.arriving import arrive, ask_name_once
from kabal_client.terminal.links import Invitation, read_invitation
from kabal_client.terminal.remembered import Known, remember
from kabal_client.terminal.trouble import Trouble
from kabal_server.cli.main import app
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all
from tests.support.servers import free_port

NOWHERE = Invitation()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "config" / "kabal" / "players.json"


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        ("", NOWHERE),
        (" cdf-ghj\n", Invitation(code="cdf-ghj")),
        ("<https://Kabal.example/r/CDFGHJ/>", Invitation("https://kabal.example", "CDFGHJ")),
        ("kabal.lan:8080/r/CDFGHJ?watch", Invitation("http://kabal.lan:8080", "CDFGHJ", True)),
        ("http://[::1]:81/ghost/abc/2", Invitation("http://[::1]:81", ghost=("abc", 2))),
        ("localhost:9000", Invitation("http://localhost:9000")),
    ],
)
def test_links_are_read_as_people_paste_them(pasted, meant):
    assert read_invitation(pasted) == meant


@pytest.mark.parametrize("pasted", ["http://", "ftp://a/r/B", "http://a:b/r/C", "a.b/ghost/x/y"])
def test_what_is_no_link_is_named(pasted):
    with pytest.raises(Trouble, match="is not"):
        read_invitation(pasted)


async def test_each_name_is_remembered_in_a_private_file_with_its_seat(server, file):
    async with arrive(server.url, "Ada", NOWHERE) as ada:
        await ada.practise(deck=OPEN_DECK)
        await ada.play("d")
    async with arrive(server.url, "Bo", NOWHERE) as bo:
        assert (bo.name, bo.room) == ("Bo", None)
    async with arrive(server.url, "Ada", NOWHERE) as again:
        assert (again.id, again.moves) == (ada.id, ["d"])
        await again.give_up()
        await again.wait_for_results()
    async with arrive(server.url, None, NOWHERE) as last:
        assert (last.id, last.room) == (ada.id, None)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert json.loads(file.read_text())["version"] == 1


async def test_a_token_goes_only_to_its_own_server_but_the_name_goes_along(server):
    async with arrive(server.url, "Ada", NOWHERE, is_private=True) as elsewhere:
        pass
    async with arrive(server.url, None, NOWHERE) as here:
        assert here.name == "Ada"
        assert here.id != elsewhere.id


async def test_a_server_that_has_forgotten_the_player_makes_a_new_one(server, file):
    remember(Known(server=server.url, name="Ada", token="forgotten"))
    async with arrive(server.url, None, NOWHERE) as ada:
        assert ada.name == "Ada"
    assert "forgotten" in file.read_text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [(b'{"version": 1, "pla', "damaged"), (b"\xff", "damaged"), (b'{"version": 2}', "newer")],
)
async def test_a_file_that_cannot_be_read_is_left_as_it_is(server, file, text, cause):
    file.parent.mkdir(parents=True)
    file.write_bytes(text)
    with pytest.raises(Trouble, match=cause) as trouble:
        async with arrive(server.url, "Ada", NOWHERE):
            pass
    assert str(file) in str(trouble.value)
    assert file.read_bytes() == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_a_player_is_found_however_the_file_is_saved_and_the_name_typed(
    server, file, encoding
):
    async with arrive(server.url, "O\u2019Neil", NOWHERE) as first:
        file.write_text(file.read_text(), encoding=encoding)
    async with arrive(server.url, "O'Neil", NOWHERE) as again:
        assert (again.id, again.name) == (first.id, "O\u2019Neil")


async def test_a_refused_name_is_not_remembered(server, file):
    with pytest.raises(Refused, match="name_empty"):
        async with arrive(server.url, " ", NOWHERE):
            pass
    assert not file.exists()


async def test_a_ghosts_link_starts_a_race_against_it(server, start_race):
    (runner,) = await start_race(server, 1, deck=OPEN_DECK)
    await play_all(runner, OPEN_LINE)
    await runner.wait_for_results()
    invitation = read_invitation(f"{server.url}/ghost/{runner.race_id}/0")
    async with arrive(server.url, "Ada", invitation) as ada:
        assert {seat.kind for seat in ada.room.race.seats} == {"person", "ghost"}


def test_what_stops_the_command_is_said_in_one_line(server, monkeypatch):
    monkeypatch.setattr("kabal_client.terminal.arriving.check_terminal", lambda: None)
    port = free_port()
    silent = f"http://127.0.0.1:{port}"
    causes = {
        f"{server.url}/r/WRONG": "No room has that code.",
        f"{silent}/r/CDFGHJ": f"Cannot reach {silent}.",
        "CDFGHJ": f"Kabal is not running at {silent}.",
    }
    for link, cause in causes.items():
        command = ["play", link, "--name", "Ada", "--language", "en"]
        done = CliRunner().invoke(app, command, env={"KABAL_PORT": str(port)})
        assert (done.exit_code, done.stdout) == (1, "")
        (line,) = done.stderr.splitlines()
        assert line.startswith(cause)


def test_a_name_is_taken_as_a_server_would_keep_it():
    assert ask_name_once(" Ka\u030are  Bo ") == "Kåre Bo"
    with pytest.raises(Trouble, match="not UTF-8"):
        ask_name_once("K\udce5re")


def test_without_a_terminal_the_command_says_so_in_the_locales_language():
    env = {"LANGUAGE": None, "LC_ALL": "nb_NO.UTF-8", "KABAL_PORT": str(free_port())}
    done = CliRunner().invoke(app, ["play"], env=env)
    assert done.exit_code == 1
    assert done.stderr == "kabal play må kjøres i en terminal, uten omdirigering.\n"
