"""A slow link's waits come off a racer's time, and never more than the caps allow."""

import asyncio
import itertools
from contextlib import suppress

import aiohttp
import pytest

from kabal_protocol.api.races import EndedRace
from kabal_protocol.credit import MOST_A_WAIT_MS, most_credit
from kabal_protocol.verify import verify_race
from kabal_server.play.races.waits import Waits
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import pass_time, play_all
from tests.support.proxy import Proxy
from tests.support.servers import kabal
from tests.support.wire import Wire


@pytest.mark.parametrize(
    ("round_trip", "moves_at", "waited"),
    [
        (200, [900], 200),
        (200, [900, 1800], 200),
        (2000, [5000], 300),
        (200, [190], 190),
        (200, [0, 0, 900], 200),
        (200, [80, 900], 120),
        (200, [80], 0),
    ],
)
def test_a_wait_is_the_part_of_a_round_trip_in_which_no_move_was_made(round_trip, moves_at, waited):
    waits = Waits(1000)
    waits.cards_sent(0, round_trip)
    for now in moves_at:
        owed = waits.owed_ms
        waits.moved(now)
        assert waits.waited_ms <= waits.owed_ms <= owed
    assert waits.waited_ms == 1000 + waited


async def test_credit_outlasts_a_lost_connection_a_pause_and_a_restore_on_another_node(
    start_server, start_redis, arrive, tmp_path
):
    server = start_server(redis_url=start_redis().url)
    with Proxy(server.port, delay=0.02) as slow:
        far = await arrive(slow)
        await far.practise(deck=OPEN_DECK)
        await far.play("d")
        await far.play("d")
        resent = far.queue("d")
        slow.cut()
        await resent
        await pass_time(far, 1400)
        await play_all(far, ["r", *OPEN_LINE[:1]])
        await far.pause()
        server.kill()
    backup, restored = tmp_path / "slow.kabal", start_redis().url
    assert kabal("backup", backup, redis_url=server.settings["redis_url"]).returncode == 0
    assert kabal("restore", backup, redis_url=restored).returncode == 0

    near = await arrive(start_server(redis_url=restored), token=far.token)
    await play_all(near, OPEN_LINE[1:])
    (result,) = await near.wait_for_results()
    replay = await near.api.race(near.race_id)
    verify_race(replay)
    credits = replay.results[0].credits_ms
    assert 4 * 40 <= credits[3] <= credits[-1] == result.credit_ms
    assert near.room.race.seats[0].finish_ms == result.time_ms
    assert result.time_ms + result.credit_ms <= replay.duration_ms

    await near.race_ghost(replay.id, 0)
    await near.give_up()
    ghost, _ = await near.wait_for_results()
    assert (ghost.time_ms, ghost.credit_ms) == (result.time_ms, 0)


async def test_a_win_is_provisional_until_no_slow_racer_can_beat_it(server, arrive):
    with Proxy(server.port, delay=0.06) as slow:
        near, far = await arrive(server), await arrive(slow)
        await far.join(await near.create_room(deck=OPEN_DECK))
        await near.give_help(near.id, head_start=1)
        await far.wait_until(lambda: far.is_link_slow)
        await near.start()
        await far.wait_for_deal()
        for move in ("AC>F", *"dddddddd"):
            await far.play(move)
        news = near.events()
        await play_all(near, OPEN_LINE)
        async for event in news:
            if event.type == "room" and event.race.seats[0].finish:
                break
        assert event.race.seats[0].provisional
        await near.wait_until(lambda: not near.room.race.seats[0].provisional)

        await play_all(far, ["r", *OPEN_LINE])
        first, second = await far.wait_for_results()
        assert (first.player, first.first_by_credit) == (near.id, False)
        assert 0 < second.credit_ms <= most_credit(second.time_ms + second.credit_ms - 1000)
        verify_race(await far.api.race(far.race_id))


class LatePongs:
    """A raw socket on a quick link, which answers each ping half a second late."""

    def __init__(self, socket):
        self._socket = socket
        self.send_bytes = socket.send_bytes
        self._pongs = []

    async def receive(self, seconds):
        while (frame := await self._socket.receive(seconds)).type is aiohttp.WSMsgType.PING:
            self._pongs.append(asyncio.create_task(self._answer(frame.data)))
        return frame

    async def _answer(self, stamp):
        await asyncio.sleep(0.5)
        with suppress(ConnectionError):
            await self._socket.pong(stamp)


@pytest.mark.slow
async def test_late_pongs_and_blind_draws_gain_no_more_than_the_caps(server, http):
    async def credit_for(bursts, seconds_between):
        async with http.ws_connect(f"{server.url}/ws", autoping=False) as socket:
            wire = Wire(LatePongs(socket))
            await wire.hello(name="Liar")
            for nonsense in (b"", b"late", b"\xff" * 8):
                await socket.pong(nonsense)
            assert (await wire.next("link"))["slow"]
            await wire.ask("practise", deal={"source": "deck", "text": " ".join(OPEN_DECK)})
            race, numbers = wire.race["id"], itertools.count(1)
            for burst in bursts:
                await asyncio.sleep(seconds_between)
                for move in burst:
                    await wire.send("move", race=race, number=next(numbers), move=move)
            await wire.next("room", where=lambda room: room["race"]["results"])
        replay = EndedRace.model_validate(server.json(f"/api/races/{race}"))
        verify_race(replay)
        return replay.results[0]

    patient, blind = await asyncio.gather(
        credit_for([*"dddddd", ["r", *OPEN_LINE]], 0.31),
        credit_for(["d" * 8, ["r", *OPEN_LINE]], 2.5),
    )
    assert 300 < patient.credit_ms <= most_credit(patient.time_ms + patient.credit_ms)
    assert blind.credits_ms[7:9] == [MOST_A_WAIT_MS, 2 * MOST_A_WAIT_MS]
