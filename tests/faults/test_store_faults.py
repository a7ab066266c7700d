"""The store fails, Kabal says so, and no acknowledged move is lost."""

import asyncio
import re
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

from hatch_build import build_page
from kabal_client import connect
from kabal_server.admin.backups.file import open_backup
from kabal_server.admin.backups.taking import back_up
from kabal_server.cli.doctor.command import check_up
from kabal_server.play.races.runs import Run
from kabal_server.settings import Settings, SetupError
from kabal_server.store.opening import open_store
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all
from tests.support.proxy import Proxy
from tests.support.servers import WHOLE_COMMAND, eventually, kabal
from tests.support.store_clock import store_clock

DISK_BYTES = 4 << 20
HOUR = 3600


async def record_after_winning(racer):
    """Play what is left of the winning line, and give the record as it was stored."""
    await play_all(racer, OPEN_LINE[len(racer.moves) :])
    await racer.wait_for_results()
    return (await racer.api.race(racer.race_id)).results[0].record


@pytest.fixture
def small_disk(tmp_path):
    """A folder, and what to run a command with so that it alone sees a small tmpfs there."""
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = f'mount -t tmpfs -o size={DISK_BYTES} tmpfs "$0" && exec "$@"'
    wrapper = ("unshare", "--map-root-user", "--mount", "sh", "-c", mount, str(folder))
    if not shutil.which("unshare") or subprocess.run([*wrapper, "true"]).returncode:
        pytest.skip("needs Linux's user namespaces")
    return folder, wrapper


async def test_the_store_comes_back_by_itself_after_a_full_disk(
    small_disk, start_server, start_race
):
    build_page()
    folder, wrapper = small_disk
    command = (*wrapper, *WHOLE_COMMAND)
    server = start_server(command=command, data_dir=folder, fsync="always")
    assert "The data folder's disk is nearly full (4 MB left)" in server.log.read_text()
    found = await check_up(server.url)
    assert found.faults == ["The data folder's disk is nearly full: free some space"]
    (racer,) = await start_race(server, 1, deck=OPEN_DECK)
    line = [*["d"] * 180, *OPEN_LINE]

    filler = Path(f"/proc/{server.process.pid}/root{folder}/filler")
    with suppress(OSError):
        await asyncio.to_thread(filler.write_bytes, bytes(DISK_BYTES))

    async def race():
        for move in line:
            await racer.play(move)

    racing = asyncio.create_task(race())
    await eventually(lambda: f"The disk of {folder} is full" in server.log.read_text())
    await racer.wait_until(lambda: not racer.is_online)
    assert not racing.done()
    assert server.fetch("/readyz")[0] == 503

    await asyncio.to_thread(filler.unlink)
    await racing
    await racer.wait_for_results()
    assert (await racer.api.race(racer.race_id)).results[0].record == line


def last_file(data_dir):
    (file,) = (data_dir / "appendonlydir").glob("*.incr.aof")
    return file


async def test_zeros_after_a_power_cut_are_cut_off_and_a_copy_is_kept(
    start_server, arrive, tmp_path
):
    server = start_server(fsync="always")
    async with connect(server.url, name="Ada") as racer:  # It leaves, so that nothing is resent.
        await racer.create_room(deck=OPEN_DECK)
        await racer.start()
        await racer.wait_for_deal()
        await play_all(racer, OPEN_LINE[:30])
    await asyncio.to_thread(server.stop)

    file = last_file(server.data_dir)
    file.write_bytes(file.read_bytes() + bytes(100_000))
    done = await asyncio.to_thread(kabal, "backup", tmp_path / "backup", data_dir=server.data_dir)
    assert (done.returncode, done.stderr[:21]) == (0, "Cut 100000 zero bytes")

    damaged = file.read_bytes() + b"*1\r\n$5\r\nMULTI\r\n*3\r\n$3\r\nSE" + bytes(500)
    file.write_bytes(damaged)
    await asyncio.to_thread(server.start)
    copy = re.search(r"WARNING Cut 500 zero bytes .* kept in (.*)", server.log.read_text())[1]
    assert await asyncio.to_thread(Path(copy).read_bytes) == damaged
    back = await arrive(server, token=racer.token)
    assert back.moves == OPEN_LINE[:30]
    assert await record_after_winning(back) == OPEN_LINE


async def test_damage_that_cannot_be_mended_is_left_alone_and_told_with_its_remedy(tmp_path):
    async def start():
        async with open_store(Settings(data_dir=tmp_path)):
            pass

    await start()
    file = last_file(tmp_path)
    damaged = file.read_bytes() + bytes(100) + b"*1\r\n$4\r\nPING\r\n"
    file.write_bytes(damaged)
    with pytest.raises(SetupError, match=r"Its file is damaged: move .* `kabal restore`"):
        await start()
    assert file.read_bytes() == damaged


async def test_play_goes_on_when_the_address_moves_and_the_old_master_is_a_replica(
    start_redis, start_server, start_race, exits
):
    at_once = ("--repl-diskless-sync-delay", "0")
    old = start_redis(*at_once)
    new = start_redis(*at_once, "--replicaof", "127.0.0.1", str(old.port))
    address = exits.enter_context(Proxy(old.port))
    server = start_server(redis_url=f"redis://127.0.0.1:{address.port}")
    (racer,) = await start_race(server, 1, deck=OPEN_DECK)
    await play_all(racer, OPEN_LINE[:20])

    with old.client() as was_master, new.client() as master:
        await eventually(lambda: master.keys("*:record:*"))
        master.replicaof("NO", "ONE")
        await play_all(racer, OPEN_LINE[20:30])  # Acknowledged, and the new master lacks them.
        address.ports = [new.port]
        was_master.replicaof("127.0.0.1", new.port)
        assert await record_after_winning(racer) == OPEN_LINE
        await eventually(lambda: master.pubsub_channels("kabal:*"), "the node to listen there")
        await eventually(lambda: not was_master.pubsub_channels("kabal:*"))
    assert server.log.read_text().count("WARNING Redis has become a replica") == 1


async def test_a_redis_that_evicts_and_keeps_no_file_is_warned_of_and_a_full_one_is_backed_up(
    start_redis, start_server, start_race, tmp_path
):
    evicting = ("--maxmemory", "100mb", "--maxmemory-policy", "allkeys-lru")
    redis = start_redis("--appendonly", "no", *evicting, "--rename-command", "CONFIG", "OWN")
    server = start_server(redis_url=redis.url)
    warnings = re.findall(r"WARNING .*: (.*) code=(\w+)", server.log.read_text())
    assert warnings == [
        ("set maxmemory-policy to noeviction", "store_evicts"),
        ("set appendonly to yes, and appendfsync to always", "store_keeps_no_file"),
    ]

    (racer,) = await start_race(server, 1, deck=OPEN_DECK)
    await play_all(racer, OPEN_LINE[:30])
    with redis.client() as client:
        client.execute_command("OWN", "SET", "maxmemory-policy", "noeviction", "maxmemory", 1)
        waiting = racer.queue(OPEN_LINE[30])
        await racer.wait_until(lambda: not racer.is_online)
        await back_up(Settings(redis_url=redis.url), tmp_path / "backup")
        with open_backup(tmp_path / "backup") as backup:
            (record,) = [one.values[0] for one in backup.pieces() if ":record:" in one.key]
        assert Run.unpack(record).moves == OPEN_LINE[:30]
        assert not waiting.done()
        client.execute_command("OWN", "SET", "maxmemory", 0)
    await waiting
    assert await record_after_winning(racer) == OPEN_LINE


async def test_a_wrong_folder_gets_no_store_and_its_backup_replaces_no_good_one(
    server, arrive, tmp_path
):
    await arrive(server)
    good, wrong = tmp_path / "good.backup", tmp_path / "wrong"
    wrong.mkdir()
    await back_up(Settings(data_dir=server.data_dir), good)
    whole = good.read_bytes()
    for command in (("admin", "players"), ("backup", good)):
        refused = await asyncio.to_thread(kabal, *command, "--data-dir", wrong)
        assert (refused.returncode, [*wrong.iterdir()]) == (1, [])
        assert refused.stderr.startswith(f"{wrong} holds no Kabal data")

    async with open_store(Settings(data_dir=wrong)):  # As `kabal serve` there would.
        with pytest.raises(SetupError, match="has no players"):
            await back_up(Settings(data_dir=wrong), good)
    assert good.read_bytes() == whole


@pytest.fixture
def redis_with_a_clock(start_redis, tmp_path):
    """A Redis, and a function that sets its clock so many seconds behind the machine's."""
    with store_clock(tmp_path) as clock:
        return start_redis(), clock.set_back


async def test_a_race_keeps_its_time_when_the_stores_clock_is_set_back(
    redis_with_a_clock, start_server, start_race, arrive
):
    redis, set_back = redis_with_a_clock
    server = start_server(redis_url=redis.url, lease_seconds=2)
    (racer,) = await start_race(server, 1, deck=OPEN_DECK)
    await play_all(racer, OPEN_LINE[:10])
    set_back(HOUR)
    with redis.client() as client:
        await eventually(lambda: client.time()[0] < time.time() - HOUR / 2)
    await play_all(racer, OPEN_LINE[10:20])
    await eventually(lambda: "The clock was set back" in server.log.read_text())

    server.kill()
    await asyncio.to_thread(server.start)
    assert await record_after_winning(racer) == OPEN_LINE
    times = (await racer.api.race(racer.race_id)).results[0].times_ms
    assert 0 <= times[9] <= times[19] < times[-1] < HOUR * 500

    (idle,) = await start_race(server, 1, deck=OPEN_DECK, time_limit=1)
    await idle.wait_for_results()


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        (
            "#!/bin/sh\necho '<jemalloc>: Unsupported system page size' >&2; kill -ABRT $$",
            "smaller memory pages than this machine has",
        ),
        ("#!/bin/sh\nkill -ILL $$", "Illegal instruction"),
        ("\x7fELF for another processor", "Exec format error"),
    ],
)
async def test_a_fetched_valkey_that_cannot_run_gives_the_cause_and_what_to_install(
    program, cause, tmp_path, monkeypatch
):
    fetched = tmp_path / "valkey" / "bin" / "valkey-server"
    fetched.parent.mkdir(parents=True)
    fetched.write_text(program)
    fetched.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path)
    with pytest.raises(SetupError, match=f"cannot run .*{cause}.*apt install valkey-server"):
        async with open_store(Settings(data_dir=tmp_path / "data")):
            pass
