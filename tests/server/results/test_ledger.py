import asyncio
import random
from datetime import time

from kabal_server.play.kinds import DailyTry
from kabal_server.play.races.archived import pack_race
from kabal_server.play.rooms.sweeper import Sweeper
from kabal_server.players import keys
from kabal_server.profiles.erasing import Upkeep
from kabal_server.results import keys as board_keys
from kabal_server.results.boards.batch import write_if
from tests.support.office import group_of, in_order, move_clock, play_match
from tests.support.playing import reason_for
from tests.support.races import busy_fortnight, seat
from tests.support.servers import eventually


async def test_a_race_that_several_nodes_count_at_once_and_again_counts_once(site, open_site):
    sites = [site, await open_site(), await open_site()]
    ada, bo = await site.people("Ada", "Bo")
    races = [site.ended(seat(ada, 52), seat(bo, 1)) for _ in range(10)]
    for _ in range(2):
        await asyncio.gather(
            *(
                one.node.play.outbox.deliver(race)
                for turn, one in enumerate(sites)
                for race in races[turn:] + races[:turn]
            )
        )
    page = await site.api.player(ada.id)
    assert (page.wins, page.ranked_races, page.past.total, page.rivals[0].ahead) == (10,) * 4
    ratings = [point.rating for point in page.ratings]
    assert ratings == sorted(set(ratings)), "each race is rated from the one before"
    assert len(ratings) == 10


async def test_backlogs_on_several_nodes_are_counted_once_and_in_the_logs_order(
    site, open_site, monkeypatch
):
    monkeypatch.setattr("kabal_server.results.ledger._RACERS_A_BATCH", 20)
    nodes = [site.node, (await open_site()).node, (await open_site()).node]
    rng, people = random.Random(3), await site.people(*"ABCDE")
    races = [
        site.ended(*(seat(one, rng.choice((7, 52)), rng.randint(20, 99)) for one in racers))
        for racers in (rng.sample(people, 3) for _ in range(90))
    ]
    await asyncio.gather(
        *(
            node.results.ledger.count(race)
            for node in nodes
            for race in rng.sample(races, len(races))
        )
    )
    log = await site.node.store.call("LRANGE", board_keys.LEDGER_LOG, 0, -1)
    assert sorted(id.decode() for id in log) == sorted(race.id for race in races)
    # Ratings and lists of races depend on the order, and this replay takes one entry at a time.
    together = await site.everything()
    monkeypatch.setattr("kabal_server.results.ledger._RACERS_A_BATCH", 1)
    await site.node.results.ledger.rebuild()
    assert await site.everything() == together


async def test_a_match_that_is_counted_late_is_listed_by_its_end(site):
    ada, bo = await site.people("Ada", "Bo")
    group, today = await group_of(ada, bo), site.node.contests.daily.today()
    ended = {}
    for hour in (10, 12, 11):
        move_clock(site, today, time(hour))
        ended[hour] = (await play_match(site, group, in_order(ada, bo))).match
    for page in (await ada.api.player(ada.id), await ada.api.group(group)):
        assert [match.id for match in page.matches] == [ended[12], ended[11], ended[10]]


async def test_a_batch_whose_script_runs_twice_is_counted_and_rebuilt_once(site, monkeypatch):
    ada, bo = await site.people("Ada", "Bo")

    async def twice(store, checks, writes):
        await write_if(store, checks, writes)
        return await write_if(store, checks, writes)

    monkeypatch.setattr("kabal_server.results.ledger.write_if", twice)
    await site.race(seat(ada, 52), seat(bo, 1))
    assert await site.rows("wins") == [(1, "Ada", 1)]
    assert await site.node.results.ledger.rebuild() == 1
    assert await site.rows("wins") == [(1, "Ada", 1)]


async def test_a_crash_before_or_after_the_boards_are_written_counts_the_race_once(site):
    node, shards = site.node, site.node.store.shards
    ada, bo = await site.people("Ada", "Bo")
    counted = await site.race(seat(ada, 52), seat(bo, 1))
    not_counted = site.ended(seat(ada, 52), seat(bo, 1))
    outboxes = [shards.outbox(shard) for shard in range(shards.count)]
    for race in (counted, not_counted):
        await node.store.call("SET", shards.race(race.id), pack_race(race))
        await node.store.call("ZADD", outboxes[shards.of_race(race.id)], 0, race.id)

    play = node.play
    sweeper = Sweeper(node.store, play.rooms, play.starter, play.outbox, node.tasks)
    await sweeper.sweep(list(range(shards.count)))

    async def are_emptied():
        return not await node.store.call("EXISTS", *outboxes)

    await eventually(are_emptied)
    assert await site.rows("wins") == [(1, "Ada", 2)]


async def test_a_rebuild_under_other_settings_equals_the_live_boards(site, open_site):
    rng = random.Random(1)
    people = await site.people(*"ABCDEF")
    await busy_fortnight(site, people, rng)
    await people.pop().api.delete_me()
    await busy_fortnight(site, people, rng, races=10)
    live = await site.everything()
    assert len(live) > 60
    old = (await site.node.results.ledger.reader())._keys.board("wins:all")
    await site.node.store.call("ZADD", old, -99, people[0].id)

    changed = await open_site(timezone="Pacific/Kiritimati", min_ranked_seconds=30)
    assert await changed.node.results.ledger.rebuild() == 40 + 3 * 11 + 1
    assert await site.everything() == live
    assert await site.node.store.call("TTL", old) > 0


async def test_races_that_end_during_a_rebuild_are_in_it_and_no_reader_sees_a_gap(site, open_site):
    ada, bo = await site.people("Ada", "Bo")
    wins = 40
    for _ in range(wins):
        await site.race(seat(ada, 52), seat(bo, 1))
    other = await open_site()
    before = rebuilt = 0
    while rebuilt == before:  # A rebuild may be over before the next race ends.
        before = wins
        rebuild = asyncio.create_task(other.node.results.ledger.rebuild())
        while not rebuild.done():
            await site.race(seat(ada, 52), seat(bo, 1))
            wins += 1
            assert await site.rows("wins") == [(1, "Ada", wins)]
        rebuilt = await rebuild
    live = await site.everything()
    assert await site.node.results.ledger.rebuild() == wins
    assert await site.everything() == live


async def test_of_two_rebuilds_at_once_the_later_one_is_kept(site, monkeypatch):
    ada, bo = await site.people("Ada", "Bo")
    for _ in range(30):
        await site.race(seat(ada, 52), seat(bo, 1))
    live = await site.everything()
    ledger, later = site.node.results.ledger, []

    async def overtaken(*arguments):
        monkeypatch.undo()
        later.append(await ledger.rebuild())
        return await write_if(*arguments)

    monkeypatch.setattr("kabal_server.results.ledger.write_if", overtaken)
    assert (await reason_for(ledger.rebuild()), later) == ("busy", [30])
    assert await site.everything() == live


async def test_boards_groups_and_deletion_work_on_a_cluster(open_site, start_redis):
    redis = start_redis("--cluster-enabled", "yes", "--cluster-announce-ip", "127.0.0.1")
    with redis.client() as client:
        client.execute_command("CLUSTER ADDSLOTSRANGE", 0, 16383)
        await eventually(lambda: client.execute_command("CLUSTER INFO")["cluster_state"] == "ok")
    site = await open_site(redis.url)
    people = await site.people(*"ABCD")
    await busy_fortnight(site, people, random.Random(2), races=8)
    (group,) = await people[0].api.my_groups()
    await people[1].api.join_group(group.id)
    assert await people[0].api.race_now(group.id) == await people[1].api.race_now(group.id)
    assert (await people[0].api.my_data()).races
    await people[0].api.delete_me()
    live = await site.everything()
    for banned in (True, False):
        await site.node.admin.moderation.ban("", people[1].id, banned=banned)
    await site.node.results.ledger.rebuild()
    assert await site.everything() == live
    assert len([one async for one in site.node.players.named("")]) == 3
    assert sorted(name for _, name, _ in await site.rows("rating")) == ["B", "C", "D"]
    assert (await site.node.admin.overview.status()).store.bytes_used > 0
    await Upkeep(site.node).run()
    assert await site.node.store.call("HGET", keys.UPKEEP, "rewritten") == b"1"


async def test_counting_many_at_once_equals_counting_them_one_by_one(site, monkeypatch):
    rng, people = random.Random(2), await site.people(*"ABCDE")
    today = DailyTry(day=site.node.contests.daily.today(), is_first=True)
    races = [
        site.ended(*(seat(one, rng.choice((0, 7, 52)), rng.randint(20, 99)) for one in racers))
        if len(racers := rng.sample(people, rng.randint(1, 4))) > 1
        else site.ended(seat(racers[0], rng.choice((7, 52))), kind=today)
        for _ in range(60)
    ]
    ledger = site.node.results.ledger
    await asyncio.gather(
        *map(ledger.count, races[:30] * 2), ledger.take_off(people[0].id), *map(ledger.count, races)
    )
    together = await site.everything()
    monkeypatch.setattr("kabal_server.results.ledger._RACERS_A_BATCH", 1)
    assert await ledger.rebuild() == 61
    assert await site.everything() == together
