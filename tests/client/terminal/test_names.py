"""Against a server that checks no name."""

import asyncio
import csv
import io
import json

import msgpack
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from typer.testing import CliRunner

from kabal_protocol.wire import events
from kabal_protocol.wire.frames import encode
from kabal_protocol.wire.shapes import Result, Rules
from kabal_server.cli.main import app
from tests.support.typist import Command, home_in

NAME = "[red]x[/]\x1b]0;y\x07\x9b2J\u202e\n"
SHOWN = "[red]x[/]\ufffd]0;y"
FORMULAS = ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "a;=1"]


def room_with(*, race=False, results=False):
    def racer(player):
        return {"player": player, "name": NAME, "label": NAME, "kind": "person"}

    plain = {"role": "racer", "level": None, "away": False, "hints": False, "head_start": 0}
    seat = {"late": False, "hints": False, "opens_at": 0, "finish": None, "finish_ms": None}
    score = {"won": False, "cards": 1, "time_ms": 1, "moves": 1, "undos": 0, "restarts": 0}
    placed = [
        Result(seat=at, place=at + 1, late=False, **racer(player), **score)
        for at, player in enumerate(["rival", "me"])
    ]
    running = events.RaceState(
        id="race",
        commitment="",
        rules=Rules(),
        unranked=None,
        day=None,
        starts_at=0,
        ends_at=600_000,
        results=placed if results else None,
        seats=[racer(player) | seat for player in ("rival", "me")],
    )
    return events.RoomState(
        code=NAME,
        kind="race",
        group=None,
        host="me",
        deal="fresh",
        rules=Rules(),
        members=[
            racer(player) | plain | {"wants_rematch": False, "points": 0}
            for player in ("rival", "me")
        ],
        race=running if race else None,
    )


@pytest.fixture
async def careless():
    sockets = []

    async def converse(request):
        sockets.append(socket := web.WebSocketResponse())
        await socket.prepare(request)
        async for frame in socket:
            asked = msgpack.unpackb(frame.data)
            if asked["type"] == "hello":
                me = {"player": "me", "name": NAME, "token": "t", "address": NAME}
                welcome = events.Welcome(version=1, now=0, room=None, reach="anyone", **me)
                await socket.send_bytes(encode(welcome))
            else:
                await socket.send_bytes(encode(room_with()))
                await socket.send_bytes(encode(events.Done(id=asked["id"], now=0)))
        return socket

    async def board(request):
        entries = [
            {"rank": 1, "player": name, "name": name, "label": name, "value": 1}
            for name in (NAME, *FORMULAS)
        ]
        page = {"board": "wins", "period": "all", "day": NAME, "total": 8, "offset": 0}
        return web.json_response(page | {"entries": entries, "own": None})

    async def nobody(request):
        return web.json_response({"player": None})

    site = web.Application()
    routes = {"/ws": converse, "/api/me": nobody, "/api/leaderboards/wins": board}
    site.add_routes(web.get(path, answer) for path, answer in routes.items())
    async with TestServer(site, host="127.0.0.1") as server:
        yield str(server.make_url("")), lambda event: sockets[-1].send_bytes(encode(event))


def assert_harmless(output):
    for code in ("\x1b]0", "y\x07", "\x9b", "\u202e"):
        assert code.encode() not in output


async def test_a_name_stays_text_on_every_screen(careless, tmp_path):
    url, send = careless
    with Command("play", f"{url}/r/CDFGHJ", "--name", "Ada", env=home_in(tmp_path)) as command:

        async def see_name_with(text):
            await command.see(text)
            await command.see(SHOWN)
            assert_harmless(command.output)
            command.output = b""

        await see_name_with("Q Quit")
        command.type("m")
        await see_name_with("Esc Cancel")
        command.type("1")
        await see_name_with(f"Remove {SHOWN}")
        await send(room_with(race=True))
        await see_name_with("G Give up")
        await send(room_with(race=True, results=True))
        await see_name_with(" wins")
        await send(events.Left(code=NAME, reason=NAME))
        await see_name_with(f"The server said no ({SHOWN}")
        command.type("l")
        await see_name_with("=1+1")


async def test_a_name_stays_text_in_a_printed_board(careless):
    async def printed(*flags):
        command = ["board", "wins", "--server", careless[0], "--language", "en", *flags]
        done = await asyncio.to_thread(CliRunner().invoke, app, command, env={"LC_ALL": "C.UTF-8"})
        assert done.exit_code == 0
        assert_harmless(done.stdout_bytes)
        return done.stdout

    assert SHOWN in await printed()
    entries = json.loads(await printed("--json"))["entries"]
    assert [entry["name"] for entry in entries] == [NAME, *FORMULAS]
    rows = list(csv.DictReader(io.StringIO(await printed("--csv"))))
    defused = ["'=1+1", "'+1", "'-1", "'@A1", "' =1", "\ufffd=1", "a;'=1"]
    assert [row["name"] for row in rows[1:]] == [row["player"] for row in rows[1:]] == defused
