"""What a node tells its operator."""

import asyncio
import json
import logging
import re
import socket
from pathlib import Path

import pytest
from aiohttp import ClientSession, web
from pydantic import TypeAdapter, ValidationError

from kabal_server.runtime.logs import Lines, _is_server_fault
from tests.support.looking import samples, total
from tests.support.playing import reason_for
from tests.support.servers import eventually

FORGERY = "Åse\n2026-01-01 ERROR forged\x1b[2J\u202e\x9b"


def line_for(message, *arguments, as_json, fault=None, **extra):
    record = logging.makeLogRecord(
        {"msg": message, "args": arguments, "levelname": "INFO", "name": "kabal_server"}
        | {"exc_info": fault and (type(fault), fault, fault.__traceback__)}
        | extra
    )
    return Lines(as_json=as_json, always={"worker": 1}).format(record)


def test_a_players_text_stays_text_in_either_format():
    text = line_for("Renamed %s", FORGERY, as_json=False, to=f'" admin=yes {FORGERY}')
    assert text.isprintable()
    assert ' to="\\" admin=yes Åse\\n' in text
    line = line_for("Renamed %s", FORGERY, as_json=True, to=FORGERY)
    assert line.isprintable()
    assert json.loads(line).items() >= {"event": f"Renamed {FORGERY}", "to": FORGERY}.items()


@pytest.mark.parametrize("as_json", [False, True])
def test_a_fault_is_logged_with_its_place_but_not_the_data_that_it_quotes(as_json):
    seed = "5eed" * 8
    with pytest.raises(ValidationError, match=seed) as raised:
        TypeAdapter(int).validate_python(seed)
    line = line_for("Failed", as_json=as_json, fault=raised.value)
    assert "ValidationError" in line and Path(__file__).name in line
    assert seed not in line


async def test_a_reply_that_goes_out_as_the_node_stops_waiting_for_it_is_no_fault(caplog):
    async def at_the_last_moment(request):
        has_come.set()
        while not ((waiter := request.protocol._handler_waiter) and waiter.cancelled()):  # noqa: ASYNC110
            await asyncio.sleep(0)
        return web.Response(text="In time")

    async def faulty(request):
        raise asyncio.InvalidStateError

    app, has_come = web.Application(), asyncio.Event()
    app.add_routes([web.get("/late", at_the_last_moment), web.get("/faulty", faulty)])
    runner = web.AppRunner(app, shutdown_timeout=0.01)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    async with ClientSession(f"http://127.0.0.1:{runner.addresses[0][1]}") as http:
        assert (await http.get("/faulty")).status == 500
        asking = asyncio.create_task(http.get("/late"))
        await has_come.wait()
        await runner.cleanup()
        assert await (await asking).text() == "In time"
    faults = [record for record in caplog.records if record.exc_info]
    assert [_is_server_fault(record) for record in faults] == [True, False]


async def test_a_race_shows_in_the_metrics_and_the_log_but_its_secrets_do_not(
    start_server, start_race
):
    server = start_server(log_format="json", log_level="debug")
    host, guest = await start_race(server, 2, seed="a seed of our own")
    await host.play("d")
    assert await reason_for(guest.play("u")) == "nothing_to_undo"
    await host.give_up()
    await guest.give_up()
    await host.wait_for_results()
    with socket.create_connection(("127.0.0.1", server.port)) as raw:
        raw.sendall(f"GET / HTTP/1.1\r\nAuthorization : Bearer {host.token}\r\n\r\n".encode())
        assert b" 400 " in raw.recv(100)

    await eventually(lambda: total(server, "kabal_races_settled_total") == 1)
    counts = {"sockets": 2, "rooms": 1, "store_up": 1, "moves_total": 1, "commit_seconds_count": 1}
    assert {name: total(server, f"kabal_{name}") for name in counts} == counts
    assert [(s.labels, s.value) for s in samples(server, "kabal_refusals_total")] == [
        ({"reason": "nothing_to_undo"}, 1)
    ]

    server.stop()
    log = server.log.read_text()
    events = {line["event"]: line for line in map(json.loads, log.splitlines())}
    assert list(events) == ["Node serving", "Kabal is open", "Race settled", "Node draining"]
    assert events["Kabal is open"]["address"] == server.url
    assert events["Race settled"].items() >= {"racers": 2, "ranked": False}.items()
    for secret in (host.token, guest.token, host.room.code, host.race_id, "a seed of our own"):
        assert secret not in log


def test_the_docs_list_every_metric(server):
    served = set(re.findall(r"# TYPE (kabal_\w+)", server.fetch("/metrics")[2].decode()))
    docs = (Path(__file__).parents[3] / "docs/reference/metrics.md").read_text()
    listed = set(re.findall(r"^\| `(kabal_\w+)", docs, re.MULTILINE))
    assert listed == {name for name in served if not name.endswith("_created")}
