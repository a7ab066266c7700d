"""`kabal serve --workers`."""

import asyncio
import os
import signal

from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.looking import family_of, samples, total, wait_until_gone
from tests.support.playing import play_all
from tests.support.servers import eventually, wait_for


def workers_of(server):
    return {pid for pid, command in family_of(server).items() if "workers.work(" in command}


def wait_for_all(server):
    wait_for(lambda: "Kabal is open" in server.log.read_text(), "every worker")


async def test_workers_share_a_port_and_metrics_and_a_dead_one_is_replaced(
    start_server, start_race
):
    server = start_server("--workers", "2")
    wait_for_all(server)
    racers = await start_race(server, 8, deck=OPEN_DECK)
    await asyncio.gather(*(play_all(racer, OPEN_LINE[:10]) for racer in racers))
    assert [sample.labels for sample in samples(server, "kabal_sockets")] == [
        {"worker": "0"},
        {"worker": "1"},
    ]
    assert (total(server, "kabal_sockets"), total(server, "kabal_moves_total")) == (8, 80)

    before = workers_of(server)
    for worker in before:
        os.kill(worker, signal.SIGKILL)
    await asyncio.gather(*(play_all(racer, OPEN_LINE[10:]) for racer in racers))
    assert [result.won for result in await racers[0].wait_for_results()] == [True] * 8
    await eventually(lambda: len(samples(server, "kabal_sockets")) == 2)
    assert len(workers_of(server) - before) == 2

    family = family_of(server)
    os.killpg(server.process.pid, signal.SIGINT)
    assert await asyncio.to_thread(server.process.wait) == 0
    wait_until_gone(family)
    assert server.log.read_text().count("Kabal is open") == 1


def test_killing_the_parent_of_workers_leaves_no_process(start_server, start_redis):
    server = start_server(workers=2, redis_url=start_redis().url)
    wait_for_all(server)
    family = family_of(server)
    assert len(workers_of(server)) == 2
    server.kill()
    wait_until_gone(family)
