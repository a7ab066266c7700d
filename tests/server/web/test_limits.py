"""Each limit gives a quick, coded refusal."""

import re
from contextlib import suppress

import aiohttp
import msgpack
import pytest

from kabal_protocol.reasons import Refused
from kabal_server.settings import Settings
from kabal_server.web.sockets import throttle
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all, reason_for
from tests.support.servers import Kabal, eventually


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    """Low limits, behind a proxy, so that each test can come from an address of its own."""
    server = Kabal(
        tmp_path_factory.mktemp("strict"),
        rate_limits="on",
        trusted_proxies="127.0.0.1, 10.0.0.0/8",
        connections_per_address=3,
        players_per_address=5,
        rooms_per_player=2,
        races_per_player=2,
        guesses_per_address=3,
        max_moves=70,
        flood_seconds=0.5,
        message_burst=100,
    )
    try:
        yield server.start()
    finally:
        server.stop()
    server.assert_no_faults()


def coming_from(address):
    return {"X-Forwarded-For": f"1.2.3.4, {address}, 10.0.0.7"}


async def test_connections_from_one_address_are_limited(strict, dial):
    wires = [await dial(strict, coming_from("192.0.2.1")) for _ in range(4)]
    assert await wires[-1].close_code() == 4400
    assert wires[-1].last("refused")["reason"] == "too_many_connections"
    assert (await dial(strict, coming_from("192.0.2.2"), name="Other")).welcome["name"] == "Other"


async def test_new_players_from_one_ipv6_network_are_limited(strict, dial):
    for number in range(6):
        wire = await dial(strict, coming_from(f"2001:db8::{number}"), name="Guest")
        await wire.socket.close()
    assert wire.welcome["reason"] == "too_many_players"


async def test_new_rooms_for_one_player_are_limited(strict, dial):
    wire = await dial(strict, coming_from("192.0.2.3"), name="Ada")
    answers = [await wire.ask("create_room") for _ in range(3)]
    assert [answer.get("reason") for answer in answers] == [None, None, "too_many_rooms"]


async def test_races_that_one_player_starts_are_limited(strict, dial):
    wire = await dial(strict, coming_from("192.0.2.6"), name="Ada")
    await wire.ask("practise", rules={"difficulty": "any"})
    reasons = []
    for again in ("start", "rematch", "start"):
        await wire.ask("give_up", race=wire.race["id"])
        reasons.append((await wire.ask(again, after=wire.race["id"])).get("reason"))
    assert reasons == [None, None, "too_fast"]


async def test_guessing_codes_is_limited_but_coming_back_is_not(strict, dial):
    here = coming_from("192.0.2.4")
    host, guesser = await dial(strict, here, name="Host"), await dial(strict, here, name="Guesser")
    code = (await host.ask("create_room"))["code"]
    for _ in range(3):
        assert (await guesser.ask("join", code="XXXXXX"))["reason"] == "no_such_room"
    assert (await guesser.ask("join", code=code))["reason"] == "too_many_guesses"
    assert strict.fetch(f"/api/rooms/{code}", headers=here)[0] == 429
    back = await dial(strict, here, token=host.welcome["token"])
    assert (await back.ask("join", code=code))["type"] == "done"


async def test_moves_in_an_attempt_are_limited_and_the_racer_can_still_give_up(strict, start_race):
    (racer,) = await start_race(strict, 1, deck=OPEN_DECK)
    await play_all(racer, ["d"] * 70)
    assert await reason_for(racer.play("d")) == "too_many_moves"
    await racer.give_up()


async def test_a_flood_is_closed_while_another_room_races_on(strict, dial, start_race):
    def refusals():
        counted = re.search(r'reason="too_fast"} (\d+)', strict.fetch("/metrics")[2].decode())
        return int(counted[1]) if counted else 0

    before = refusals()
    flooder = await dial(strict, coming_from("192.0.2.5"), name="Flood")
    for _ in range(2000):
        await flooder.send("ping")
    (racer,) = await start_race(strict, 1, deck=OPEN_DECK)
    await play_all(racer, OPEN_LINE)
    await flooder.close_code()
    assert sum(frame["type"] == "done" for frame in flooder.frames) < 500
    assert refusals() == before + 1


def test_a_fast_client_is_slowed_and_only_a_lasting_flood_is_refused(monkeypatch):
    now = 0.0
    monkeypatch.setattr(throttle.time, "monotonic", lambda: now)
    bucket = throttle.Throttle(Settings())
    for _ in range(10_000):  # A key held down, for five minutes.
        now += 1 / 33
        assert bucket.pause_after(1) == 0
    assert not any(bucket.pause_after(1) for _ in range(590))

    started = now
    with pytest.raises(Refused, match="too_fast"):
        for _ in range(10_000):
            now += bucket.pause_after(1)
    assert 30 < now - started < 31


async def test_a_stalled_reader_is_cut_off_while_its_room_races_on(start_server, start_race, dial):
    server = start_server(max_send_buffer_bytes=1000)
    (racer,) = await start_race(server, 1, deck=OPEN_DECK)
    stalled = await dial(server, name="Stalled")
    await stalled.ask("join", code=racer.room.code)
    await stalled.ask("take_seat", race=racer.race_id)
    transport = stalled.socket._conn.transport
    transport.pause_reading()

    def frame(number, move):
        return msgpack.packb(
            {"type": "move", "race": racer.race_id, "number": number, "move": move}
        )

    for number in range(1, 4001):
        await stalled.socket.send_bytes(frame(number, "d"))

    async def ask_for_snapshots():
        with suppress(ConnectionError):
            for _ in range(50):
                await stalled.socket.send_bytes(frame(4001, "KS>F"))
        await racer.play("d")
        return racer.room.members[1].away

    await eventually(ask_for_snapshots)
    assert "kabal_slow_readers_total 1.0" in server.fetch("/metrics")[2].decode()
    transport.abort()


async def test_a_silent_socket_is_closed(start_server, dial):
    wire = await dial(start_server(heartbeat_seconds=0.05))
    assert await wire.close_code() == aiohttp.WSCloseCode.ABNORMAL_CLOSURE
