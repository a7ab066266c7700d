"""With the limits as they come, people who only play never meet one."""

import asyncio
import resource
import sys

import psutil
import pytest

from hatch_build import build_page
from kabal_client import Refused
from kabal_server.cli.doctor.command import check_up
from kabal_server.play.rooms.codes import new_code
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all, reason_for
from tests.support.races import seat
from tests.support.servers import eventually


def with_open_files(limits):
    return ("sh", "-c", f'{limits} && exec "$0" -m kabal_server "$@"', sys.executable)


async def test_a_class_of_35_behind_one_address_never_meets_a_limit(start_server, arrive):
    server = start_server(rate_limits="on", command=with_open_files("ulimit -Sn 256"))
    soft, hard = psutil.Process(server.process.pid).rlimit(resource.RLIMIT_NOFILE)
    assert soft >= min(hard, 10_240)
    teacher = await arrive(server, "Teacher")
    code = await teacher.create_room(deck=OPEN_DECK)
    group = await teacher.api.create_group("7B")

    async def come_in():
        for closed in [new_code(), new_code()] * 3:
            lookup = await asyncio.to_thread(server.json, f"/api/rooms/{closed}")
            assert lookup == {"room": None}
        pupil = await arrive(server)
        for slip in (new_code(), new_code(), "XXXXXX"):
            assert await reason_for(pupil.join(slip)) == "no_such_room"
        await pupil.join(code)
        api = pupil.api
        await api.join_group(group.id)
        await asyncio.gather(api.group(group.id), api.daily(), api.calendar(), api.board("wins"))
        return pupil

    async def play_and_take_the_results_home(pupil):
        await pupil.wait_for_deal()
        await play_all(pupil, ["d"] * 180 + OPEN_LINE)
        for board in ("wins", "daily"):
            assert await pupil.api.board_csv(board)
        await pupil.api.my_data()

    pupils = await asyncio.gather(*(come_in() for _ in range(35)))
    await teacher.start()
    await asyncio.gather(*map(play_and_take_the_results_home, pupils))
    await teacher.give_up()
    assert sum(result.won for result in await teacher.wait_for_results()) == 35
    assert b'reason="too_' not in server.fetch("/metrics")[2]


async def test_a_search_of_the_codes_is_still_stopped(open_site, http):
    site = await open_site(guesses_per_address=3)
    statuses = []
    for code in ["CCCCCC", "CCCCCC", "CCCCCC", "DDDDDD", "FFFFFF", "GGGGGG"]:
        async with http.get(f"{site.url}/api/rooms/{code}") as reply:
            statuses.append(reply.status)
    assert statuses == [200] * 5 + [429]


async def test_past_the_hard_limit_of_open_files_a_player_is_told(start_server, arrive, dial):
    build_page()
    server = start_server(command=with_open_files("ulimit -n 128"))
    first = await arrive(server)
    wires = [await dial(server) for _ in range(70)]
    with pytest.raises(Refused, match="full: it may open only 128 files") as refused:
        await arrive(server)
    assert refused.value.reason == "busy"
    assert server.log.read_text().count("Raise the hard limit") == 1
    (fault,) = (await check_up(server.url)).faults
    assert "turns players away (this server is full" in fault
    await first.practise(deck=OPEN_DECK)
    for wire in wires:
        await wire.socket.close()
    await eventually(lambda: b"kabal_sockets 1.0" in server.fetch("/metrics")[2])
    assert await arrive(server)


async def test_only_a_review_that_is_worked_out_counts(open_site, exits):
    site = await open_site(reviews_per_player=1, reviews_waiting=1, review_seconds=0.1)
    exits.callback(site.node.results.reviews.worker.stop)
    ada, bo = await site.people("Ada", "Bo")
    race = await site.race(seat(ada, 3), seat(bo, 2), seat(bo, 1))
    reviews, worked = site.node.results.reviews, asyncio.Event()
    run = reviews.worker.run

    async def slowly(*work, **options):
        await worked.wait()
        return await run(*work, **options)

    reviews.worker.run = slowly
    first = asyncio.create_task(reviews.of(race.id, 0, ada.id, ""))
    await eventually(lambda: reviews._under_way)
    for _ in range(3):
        assert await reason_for(reviews.of(race.id, 1, bo.id, "")) == "busy"
    joined = asyncio.create_task(reviews.of(race.id, 0, bo.id, ""))
    worked.set()
    assert await first == await joined
    await reviews.of(race.id, 1, bo.id, "")
    assert await reason_for(reviews.of(race.id, 2, bo.id, "")) == "too_fast"
