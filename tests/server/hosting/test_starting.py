"""What `kabal serve` says when it starts or cannot, and what it leaves when it stops."""

import asyncio
import os
import signal
import socket
from contextlib import suppress

import pytest

from kabal_server.hosting.serving import stop_signal
from kabal_server.settings import SetupError, read_settings
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.looking import family_of, wait_until_gone
from tests.support.playing import play_all
from tests.support.servers import WHOLE_COMMAND, Kabal, kabal, wait_for


def refusal(*flags, **settings):
    ended = kabal("serve", *flags, **{"port": 0} | settings)
    assert (ended.returncode, ended.stdout) == (1, "")
    (line,) = ended.stderr.splitlines()
    return line


def test_the_address_is_printed(server):
    wait_for(lambda: f"Kabal is open at {server.url}\n" in server.log.read_text())


def test_a_busy_port_says_what_to_do(server, tmp_path):
    assert refusal(port=server.port, data_dir=tmp_path) == (
        f"Port {server.port} is in use: stop what uses it, or choose another with --port"
    )


def test_a_locked_data_folder_says_what_to_do(server):
    assert refusal(data_dir=server.data_dir).endswith("stop it, or choose another with --data-dir")
    assert server.is_ready()


def test_an_unreachable_redis_is_told_once_and_without_its_password():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        line = refusal("--workers", 2, redis_url=f"redis://:hunter2@{address}")
    assert line.startswith(f"Cannot use Redis at redis://***@{address} (")
    assert line.endswith("start it, or leave out --redis-url to use the embedded store")
    assert "hunter2" not in line


def test_a_redis_that_fails_while_the_node_starts_is_told_in_one_line(start_redis):
    failing = start_redis()
    with failing.client() as client:
        client.execute_command("ACL", "SETUSER", "default", "-zadd")
    assert refusal(redis_url=failing.url).startswith(f"Redis at {failing.url} failed (")


def test_a_bad_setting_is_named_as_it_was_given():
    assert refusal("--workers", 0).startswith("--workers cannot be 0: ")
    assert refusal(log_format="xml").startswith("KABAL_LOG_FORMAT cannot be 'xml': ")


def test_a_bad_setting_is_quoted_without_its_password():
    with pytest.raises(SetupError, match=r"--public-url cannot be 'https://\*\*\*@kabal.test': "):
        read_settings(public_url="https://ada:hunter2@kabal.test")


@pytest.mark.parametrize("workers, child", [(1, "guard.py"), (2, "workers.work(")])
@pytest.mark.slow
def test_ctrl_c_during_start_up_leaves_no_process(tmp_path, workers, child):
    server = Kabal(tmp_path, command=WHOLE_COMMAND, workers=workers).start(wait=False)
    try:
        wait_for(lambda: child in str(family_of(server)), child)
        family = family_of(server)
        os.killpg(server.process.pid, signal.SIGINT)
        server.process.wait()
        wait_until_gone(family)
    finally:
        server.stop()
    server.assert_no_faults()


def test_a_ctrl_c_that_a_library_swallowed_during_start_up_still_stops_the_server():
    async def start_up(is_pressed):
        if is_pressed:
            signal.raise_signal(signal.SIGINT)
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(0)
        return stop_signal().is_set()

    assert [asyncio.run(start_up(is_pressed)) for is_pressed in (False, True)] == [False, True]


async def test_data_survives_ctrl_c_even_in_a_folder_with_a_very_long_path(
    tmp_path, start_server, start_race
):
    folder = tmp_path / ("lang sti på 100% " * 10) / ("x" * 200)
    server = start_server(command=WHOLE_COMMAND, data_dir=folder)
    (racer,) = await start_race(server, 1, deck=OPEN_DECK)
    await play_all(racer, OPEN_LINE)
    await racer.wait_for_results()
    ended = server.json(f"/api/races/{racer.race_id}")

    family = family_of(server)
    os.killpg(server.process.pid, signal.SIGINT)
    assert server.process.wait() == 0
    wait_until_gone(family)
    assert server.start().json(f"/api/races/{racer.race_id}") == ended
