"""How older data is brought up to date. tests/released checks what it then holds."""

import asyncio
import itertools
import json
import zlib

import pytest
from redis.exceptions import ConnectionError as RedisAway

from kabal_server.admin.keys import NEWEST_BACKUP
from kabal_server.hosting.migrations import bring_up_to_date
from kabal_server.profiles.erasing import Upkeep
from kabal_server.results.boards.boards import RATING
from kabal_server.results.keys import LEDGER_EDITIONS
from kabal_server.results.log.reading import read_races
from kabal_server.settings import Settings
from kabal_server.store import keys
from kabal_server.store.store import FORMAT, connected
from kabal_server.web.floors import Floors
from tests.released import from_git
from tests.released.format_1 import put_in_place
from tests.support.servers import Kabal, kabal


def contents(redis):
    with redis.client() as client:
        found = {*client.scan_iter(count=1000)} - {NEWEST_BACKUP.encode()}
        # Each rebuild takes a new number, so only the live boards are compared, without theirs.
        live = b":edition:%b:" % client.hget(LEDGER_EDITIONS, "live")
        named = {
            name: key for key in found if b":edition" not in (name := key.replace(live, b":live:"))
        }
        reads = client.pipeline(transaction=False)
        read = {
            b"string": reads.get,
            b"hash": reads.hgetall,
            b"set": reads.smembers,
            b"list": lambda key: reads.lrange(key, 0, -1),
            b"zset": lambda key: reads.zrange(key, 0, -1, withscores=True),
        }
        for key in named.values():
            reads.type(key)
        for key, type in zip(named.values(), reads.execute(), strict=True):
            read[type](key)
        return dict(zip(named, reads.execute(), strict=True))


def upgrades_in(folder):
    return sorted((folder / "backups").glob("upgrade-*"))


@pytest.fixture
def old_data(start_redis):
    put_in_place(redis := start_redis("--appendonly", "no"))
    return redis


@pytest.fixture(scope="module")
def last_release(tmp_path_factory):
    python = from_git.unpack("1.1.0", tmp_path_factory.mktemp("1.1.0"))
    return *python, "-m", "kabal_server"


async def upgrade(redis, *, dying_after=None, **settings):
    """As a start does it. With `dying_after`, the store is gone after so many steps that write."""
    settings = Settings(redis_url=redis.url, **settings)
    async with connected(redis.url, settings.shards) as store:
        states = set()

        def mortal(method):
            async def call(*arguments):
                reply = await method(*arguments)
                # Dying after a read leaves just what dying before it does.
                states.add((await store.client.info("persistence"))["rdb_changes_since_last_save"])
                if len(states) > dying_after:
                    raise RedisAway
                return reply

            return call

        if dying_after is not None:
            store.call, store.call_each = mortal(store.call), mortal(store.call_each)
        await bring_up_to_date(Floors(store, settings), is_alone=False)


async def test_killed_after_any_write_it_ends_with_the_same_data(old_data):
    await upgrade(old_data, backups_kept=0)
    whole = contents(old_data)
    assert whole[keys.META.encode()][b"format"] == str(FORMAT).encode()
    for step in itertools.count():
        put_in_place(old_data)
        try:
            await upgrade(old_data, dying_after=step, backups_kept=0)
            break
        except RedisAway:
            await upgrade(old_data, backups_kept=0)
        assert contents(old_data) == whole, f"after step {step}"
    assert step > 50


async def test_a_half_migrated_store_is_never_backed_up_or_served_by_the_last_release(
    old_data, last_release, tmp_path
):
    with pytest.raises(RedisAway):
        await upgrade(old_data, dying_after=30, backups_kept=0)
    refused = await asyncio.to_thread(kabal, "backup", tmp_path / "half", redis_url=old_data.url)
    assert "An upgrade of this data has not finished" in refused.stderr
    old = Kabal(tmp_path / "old", command=last_release, redis_url=old_data.url).start(wait=False)
    assert await asyncio.to_thread(old.process.wait) == 1
    assert "written by a newer Kabal" in old.log.read_text()

    await upgrade(old_data, data_dir=tmp_path)
    assert upgrades_in(tmp_path) == []


async def test_old_results_are_rated_again_before_anyone_is_served(old_data):
    await upgrade(old_data, backups_kept=0)
    board = b"kabal:{boards}:live:board:" + RATING.id.encode()
    served = contents(old_data)[board]
    async with connected(old_data.url, 16) as store:
        await Floors(store, Settings()).results.ledger.rebuild()
    assert contents(old_data)[board] == served


async def test_practice_that_ran_out_uncounted_is_kept_and_counted(old_data):
    with old_data.client() as client:
        races = {key: client.get(key) for key in client.keys("kabal:{s*}:race:*")}
        races = {key: json.loads(zlib.decompress(stored)) for key, stored in races.items()}
        key, race = next(
            (key, race)
            for key, race in races.items()
            if race["kind"] == "practice" and race["seats"][0]["run"]["moves"]
        )
        race["seats"][0]["finish"] = None
        client.set(key, zlib.compress(json.dumps(race).encode()), ex=3600)
        client.hdel("kabal:{boards}:entries", race["id"])
        client.lrem("kabal:{boards}:log", 0, race["id"])
    await upgrade(old_data, backups_kept=0)
    async with connected(old_data.url, 16) as store:
        floors, shards = Floors(store, Settings()), store.shards
        assert await store.call("TTL", key) == -1
        assert await store.call("ZSCORE", shards.outbox(shards.of_race(race["id"])), race["id"])
        await floors.play.outbox.deliver(await floors.play.archive.race(race["id"]))
        assert len(await read_races(store, [race["id"]])) == 1


async def test_a_name_is_found_by_its_look_alike_after_an_upgrade(old_data, tmp_path):
    settings = Settings(redis_url=old_data.url, data_dir=tmp_path, backups_kept=0)
    async with connected(old_data.url, 16) as store:
        fields = "name", "O\u2019Neil", "created", 1
        await store.call("HSET", "kabal:player:0123456789abcdef", *fields)
        await store.call("HSET", "kabal:upkeep", "indexed_at", store.now())
        await bring_up_to_date(floors := Floors(store, settings), is_alone=True)
        await Upkeep(floors).run()
        assert len(await floors.players.with_name("O'Neil")) == 1


async def test_nodes_that_start_together_back_up_and_migrate_once(old_data, tmp_path):
    await upgrade(old_data, backups_kept=0)
    whole = contents(old_data)
    put_in_place(old_data)
    folders = [tmp_path / name for name in "abc"]
    await asyncio.gather(*(upgrade(old_data, data_dir=folder) for folder in folders))
    assert sum(len(upgrades_in(folder)) for folder in folders) == 1
    assert contents(old_data) == whole


async def test_an_entry_whose_replay_is_lost_keeps_its_results(old_data):
    async def results():
        await upgrade(old_data, backups_kept=0)
        async with connected(old_data.url, 1) as store:
            races = await read_races(store, await store.call("LRANGE", "kabal:{boards}:log", 0, -1))
        return [(it.kind, it.day, [*map(it.outcome, it.racers)], it.ids) for it in races]

    whole = await results()
    put_in_place(old_data)
    with old_data.client() as client:
        client.delete(*client.keys("kabal:*:race:*"))
    assert await results() == whole != []


async def test_a_group_that_the_first_release_changed_behind_its_roster_gets_its_stays(old_data):
    key = "kabal:{groups}:group:" + (id := "ab" * 12)
    group = {"format": 1, "id": id, "name": "Old", "members": ["ada", "cy"], "room": None}
    stay = {"first_day": "2020-01-01", "last_day": "9999-12-31", "last_daily": "9999-12-31"}
    roster = {"stays": [stay | {"player": "ada"}, stay | {"player": "bo"}]}
    with old_data.client() as client:
        client.mset({key: json.dumps(group), key.replace("group:", "roster:"): json.dumps(roster)})
    await upgrade(old_data, backups_kept=0)
    async with connected(old_data.url, 1) as store:
        floors = Floors(store, Settings())
        ada, bo, cy = (await floors.groups.membership.get(id)).stays
    assert (ada.first_day.year, ada.last_day.year) == (2020, 9999)
    assert bo.last_day == cy.first_day > ada.first_day
    assert (bo.player, cy.player, cy.last_day.year) == ("bo", "cy", 9999)


async def test_a_group_whose_owner_was_banned_passes_on(old_data):
    group = {"format": 1, "id": (id := "ab" * 12), "name": "Old", "members": ["ada", "bo", "cy"]}
    with old_data.client() as client:
        client.set(f"kabal:{{groups}}:group:{id}", json.dumps(group))
        for banned in ("ada", "bo"):
            client.hset(f"kabal:player:{banned}", mapping={"name": banned, "banned": 1})
    await upgrade(old_data, backups_kept=0)
    async with connected(old_data.url, 1) as store:
        group = await Floors(store, Settings()).groups.membership.get(id)
    assert group.members == ("cy", "ada", "bo")


async def test_the_last_release_must_stop_first_and_can_go_back_only_by_the_backup(
    start_redis, start_server, last_release, arrive, tmp_path
):
    redis = start_redis()
    old = start_server(command=last_release, redis_url=redis.url, lease_seconds=1)
    ada = await arrive(old, "Ada")
    await ada.practise()
    await ada.play("d")

    place = {"redis_url": redis.url, "data_dir": tmp_path / "new"}
    for command in (["serve", "--port", "0"], ["admin", "players"]):
        refused = await asyncio.to_thread(kabal, *command, **place)
        assert refused.returncode == 1
        assert "An older Kabal is serving" in refused.stderr
    assert not upgrades_in(place["data_dir"])
    copied = await asyncio.to_thread(kabal, "backup", tmp_path / "copy", **place)
    assert copied.returncode == 0
    await ada.play("d")

    await asyncio.to_thread(old.stop)
    waiting = ada.queue("d")
    new = Kabal(tmp_path / "new", port=old.port, lease_seconds=1, **place)
    new.url = old.url
    try:
        await asyncio.to_thread(new.start)
        await waiting
        assert ada.moves == ["d"] * 3
        listed = await asyncio.to_thread(kabal, "admin", "backups", **place)
    finally:
        await asyncio.to_thread(new.stop)
    (backup,) = upgrades_in(place["data_dir"])
    assert str(backup) in listed.stdout

    assert await asyncio.to_thread(old.start(wait=False).process.wait) == 1
    assert "written by a newer Kabal" in old.log.read_text()
    restoring = await asyncio.create_subprocess_exec(
        *last_release, "restore", backup, "--replace", "--redis-url", redis.url
    )
    assert await restoring.wait() == 0
    await asyncio.to_thread(old.start)
    await ada.play("d")
    assert ada.moves == ["d"] * 4
