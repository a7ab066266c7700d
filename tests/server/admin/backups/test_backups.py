"""`kabal backup` and `kabal restore`, between every kind of store."""

import asyncio
import gzip
import stat

import msgpack
import pytest

from kabal_server.admin.backups import taking
from kabal_server.admin.backups.file import open_backup
from kabal_server.hosting.restoring import restore_backup
from kabal_server.settings import Settings, SetupError
from kabal_server.store.store import FORMAT, connected
from tests.faults.racers import solved_seeds
from tests.faults.stores import Cluster
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all
from tests.support.servers import Kabal, eventually, kabal

FAR_AHEAD = 4_000_000_000_000


async def restore(file, *, replace=False, **settings):
    with open_backup(file) as backup:
        await restore_backup(Settings(**settings), backup, replace=replace)


async def refusal(work):
    with pytest.raises(SetupError) as refused:
        await work
    return str(refused.value)


def contents(client):
    readers = {
        b"string": client.get,
        b"list": lambda key: client.lrange(key, 0, -1),
        b"set": client.smembers,
        b"hash": client.hgetall,
        b"zset": lambda key: client.zrange(key, 0, -1, withscores=True),
    }
    return {
        key: (readers[client.type(key)](key), client.pexpiretime(key))
        for key in client.scan_iter("kabal:any:*")
    }


@pytest.fixture
async def source(start_redis):
    """A Redis that Kabal has used, with a key of every type, each larger than one piece."""
    redis = start_redis()
    async with connected(redis.url, 16):
        pass
    with redis.client() as client:
        values = [bytes([0, 255]) + b"%d" % n for n in range(2500)]
        client.set("kabal:any:string", bytes(range(256)), pxat=FAR_AHEAD)
        client.set("kabal:any:empty", b"")
        client.rpush("kabal:any:list", *values[:2000])
        client.sadd("kabal:any:set", *values)
        client.hset("kabal:any:hash", mapping=dict(zip(values, reversed(values), strict=True)))
        client.pexpireat("kabal:any:hash", FAR_AHEAD)
        client.zadd("kabal:any:zset", {value: n / 7 for n, value in enumerate(values)})
        client.zadd("kabal:any:small", {"most": 2**53 - 1, "least": "-inf", "odd": 0.1 + 0.2})
        client.hset("kabal:any:short", "one", "field")
        client.rpush("kabal:pool:easy", "a seed")
        client.set("another:program", "its own")
    return redis


@pytest.fixture
async def file(source, tmp_path):
    await taking.back_up(Settings(redis_url=source.url), tmp_path / "kabal.backup")
    return tmp_path / "kabal.backup"


async def test_every_type_comes_back_with_its_expiry_and_nothing_foreign(source, file, start_redis):
    target = start_redis()
    await restore(file, redis_url=target.url)
    with source.client() as before, target.client() as after:
        assert contents(after) == contents(before) and len(contents(after)) == 8
        assert after.hgetall("kabal:meta") == before.hgetall("kabal:meta")
        assert not after.exists("another:program", "kabal:pool:easy")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


async def test_data_is_erased_only_when_asked_and_only_our_own(source, file):
    with source.client() as client:
        client.set("kabal:any:later", 1)
        assert "add --replace" in await refusal(restore(file, redis_url=source.url))
        assert client.exists("kabal:any:later")
        await restore(file, redis_url=source.url, replace=True)
        assert not client.exists("kabal:any:later")
        assert client.get("another:program") == b"its own"


def repacked(whole, change):
    name, packed = whole.split(b"\n", 1)
    unpacker = msgpack.Unpacker()
    unpacker.feed(gzip.decompress(packed))
    return name + b"\n" + gzip.compress(b"".join(map(msgpack.packb, change(list(unpacker)))))


async def test_a_bad_file_is_refused_by_name_before_anything_is_written(file, tmp_path):
    whole = file.read_bytes()
    foreign = ["another:program", "string", None, True, [b"x"]]
    faults = {
        "is not a Kabal backup": [b"", b"REDIS0011", whole[1:]],
        "is cut short": [
            *(whole[:size] for size in (15, 20, len(whole) // 2, len(whole) - 1)),
            repacked(whole, lambda values: values[:-1]),
        ],
        "is damaged": [
            whole[:-8] + bytes(8),
            whole + b"more",
            whole.decode(errors="replace").replace("\n", "\r\n").encode(),
            repacked(whole, lambda values: [*values[:-2], foreign, values[-1]]),
        ],
        "was written by a newer Kabal": [
            whole.replace(b"backup 1", b"backup 2", 1),
            repacked(whole, lambda values: [values[0] | {"data_format": FORMAT + 1}, *values[1:]]),
        ],
    }
    for fault, versions in faults.items():
        for version in versions:
            file.write_bytes(version)
            assert f"{file} {fault}" in await refusal(restore(file, data_dir=tmp_path / "new"))
    assert not (tmp_path / "new").exists()


async def test_races_are_copied_as_they_are_and_a_cut_between_parts_is_refused(source, tmp_path):
    races = {f"kabal:{{s0}}:race:{n}": b"%04d" % n * 1000 for n in range(200)}
    with source.client() as client:
        client.mset(races)
    await taking.back_up(Settings(redis_url=source.url), file := tmp_path / "races.backup")
    with open_backup(file) as backup:
        assert {it.key: it.values[0] for it in backup.pieces() if it.key in races} == races
    whole = file.read_bytes()
    assert any(race in whole for race in races.values())

    last_part = whole.rindex(b"\x1f\x8b\x08\0\0\0\0\0")
    file.write_bytes(whole[:last_part])
    assert "is cut short" in await refusal(restore(file, data_dir=tmp_path / "new"))


async def test_a_failed_backup_leaves_what_was_there(source, file, start_redis, tmp_path):
    whole, notes = file.read_bytes(), tmp_path / "notes.txt"
    notes.write_text("mine")
    ours = Settings(redis_url=source.url)
    assert "is not a Kabal backup" in await refusal(taking.back_up(ours, notes))
    assert "Cannot write" in await refusal(taking.back_up(ours, tmp_path / "no" / "folder"))
    for mistyped in (Settings(data_dir=tmp_path / "typo"), Settings(redis_url=f"{source.url}/5")):
        assert "holds no Kabal data" in await refusal(taking.back_up(mistyped, file))
    with source.client() as client:
        client.execute_command("ACL", "SETUSER", "default", "-zscan")
    assert "run this again" in await refusal(taking.back_up(ours, file))
    assert (file.read_bytes(), notes.read_text()) == (whole, "mine")
    assert not list(tmp_path.glob(".kabal-backup-*"))


async def test_no_node_starts_on_half_a_restore(file, start_redis):
    target = start_redis()
    with target.client() as client:
        client.execute_command("ACL", "SETUSER", "default", "-sadd")
    assert "run this again" in await refusal(restore(file, redis_url=target.url))
    assert "has not finished" in await refusal(connected(target.url, 16).__aenter__())


async def ranked_race(server, start_race):
    """Two racers, of whom the first has a card up, and so will be first when both give up."""
    ((seed, line),) = solved_seeds(1).items()
    with server.redis() as client:
        client.lpush("kabal:pool:easy", seed)
    racers = await start_race(server)
    first_up = next(number for number, move in enumerate(line, 1) if move.endswith(">F"))
    await play_all(racers[0], line[:first_up])
    return racers


async def finish(racers):
    for racer in racers:
        await racer.give_up()
    await racers[0].wait_for_results()
    await eventually(lambda: has_won(racers[0]))


async def has_won(player):
    return (await player.api.board("wins", around=player.id)).own


def wins(server):
    entries = server.json("/api/leaderboards/wins")["entries"]
    return {entry["player"]: entry["value"] for entry in entries}


async def test_a_race_that_ends_at_any_step_of_a_backup_is_counted_once(
    start_server, start_race, arrive, tmp_path, monkeypatch
):
    server = start_server()
    steps = ("_log", "_rooms", "_races", "_rest")
    races = {step: await ranked_race(server, start_race) for step in steps}

    def end_a_race_before(step):
        read = getattr(taking, step)

        async def later(*arguments):
            await finish(races[step])
            async for piece in read(*arguments):
                yield piece

        monkeypatch.setattr(taking, step, later)

    for step in steps:
        end_a_race_before(step)
    await taking.back_up(Settings(data_dir=server.data_dir), tmp_path / "backup")
    await restore(tmp_path / "backup", data_dir=tmp_path / "restored", shards=3)

    restored = start_server(data_dir=tmp_path / "restored")
    await eventually(lambda: len(wins(restored)) == 2, "the races that had ended")
    for step in ("_races", "_rest"):
        resumed = [await arrive(restored, token=racer.token) for racer in races[step]]
        assert resumed[0].moves == races[step][0].moves
        await finish(resumed)
    assert wins(restored) == wins(server) == {racers[0].id: 1 for racers in races.values()}


async def test_data_moves_from_the_embedded_store_to_a_cluster_and_back(
    start_server, start_race, arrive, exits, tmp_path
):
    server = start_server()
    ended = await ranked_race(server, start_race)
    await finish(ended)
    (running,) = await start_race(server, 1, deck=OPEN_DECK)
    await play_all(running, OPEN_LINE[:30])
    file, replay = tmp_path / "backup", f"/api/races/{ended[0].race_id}"
    assert kabal("backup", file, "--data-dir", server.data_dir).stdout.startswith(f"Wrote {file}")
    assert "stop it" in await refusal(restore(file, data_dir=server.data_dir, replace=True))

    cluster = exits.enter_context(Cluster(tmp_path))
    done = kabal("restore", file, "--redis-url", cluster.urls[0], "--shards", 64)
    assert done.stdout.startswith("Restored the backup of 20"), done.stderr
    node = Kabal(tmp_path / "node", redis_url=cluster.urls[1])
    exits.callback(node.stop)
    resumed = await arrive(node.start(), token=running.token)
    await play_all(resumed, OPEN_LINE[30:40])
    assert "stop every node" in await refusal(
        restore(file, redis_url=cluster.urls[0], replace=True)
    )
    with cluster.client() as client:
        assert client.hget("kabal:meta", "shards") == b"64"

    await taking.back_up(Settings(redis_url=cluster.urls[1]), file)
    await asyncio.to_thread(server.stop)
    await restore(file, data_dir=server.data_dir, replace=True, shards=1)
    server.start()
    assert (await arrive(server, token=running.token)).moves == OPEN_LINE[:40]
    assert server.json(replay) == node.json(replay)
    assert wins(server) == wins(node) == {ended[0].id: 1}
