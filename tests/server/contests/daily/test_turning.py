"""A new day takes one deal from the pool, and a day that is over stays over."""

import asyncio
from datetime import timedelta

from kabal_server.contests import keys as contests_keys
from kabal_server.play import keys as play_keys
from tests.support.decks import secret_seed
from tests.support.playing import reason_for
from tests.support.servers import TODAY, TOMORROW

ONE_DAY = timedelta(1)


async def test_35_players_on_three_nodes_take_one_deal_from_the_pool(open_site):
    sites = [await open_site(timezone=TODAY) for _ in range(3)]
    store, day = sites[0].node.store, sites[0].node.contests.daily.today()
    await store.call("DEL", contests_keys.of_day(day, "deal"))
    await store.call(
        "SET", contests_keys.of_day(day, "drawing"), 1, "PX", 100
    )  # By a node that died.
    for grade in ("easy", "medium"):
        await store.call("RPUSH", play_keys.pool(grade), *(f"{grade} {n}" for n in range(40)))

    deals = await asyncio.gather(*(sites[n % 3].node.contests.daily.deal(day) for n in range(35)))
    assert len({deal.seed for deal in deals}) == 1
    assert (
        sum(await store.for_each("LLEN", [play_keys.pool("easy"), play_keys.pool("medium")])) == 79
    )


async def test_a_published_deal_is_not_played_for_rank_in_a_zone_further_west(start_server, arrive):
    server = start_server(timezone=TOMORROW)
    ada = await arrive(server, "Ada")
    today = server.json("/api/daily/calendar")["today"]
    await ada.play_daily("yesterday")
    day, published = ada.room.race.day, ada.room.race.commitment
    seed = server.json(f"/api/daily/{day}")["seed"]
    assert seed == secret_seed(server, ada.room.code)

    await asyncio.to_thread(server.stop)
    await asyncio.to_thread(server.start, timezone=TODAY)
    assert server.json(f"/api/daily/{day}")["seed"] == seed
    bo = await arrive(server, "Bo")
    await bo.play_daily(day)
    assert (bo.room.race.commitment, bo.room.race.unranked) == (published, "practice")
    await bo.play_daily()
    assert (bo.room.race.day, bo.room.race.unranked) == (today, None)
    assert bo.room.race.commitment != published


async def test_a_node_whose_day_is_behind_gives_no_first_attempt_at_one_that_was_practised(
    open_site,
):
    contests = (await open_site(timezone=TODAY)).node.contests
    behind, day = contests.daily, contests.daily.today()
    as_found = await behind.contest(day)
    ahead = await open_site(timezone=TOMORROW)
    await ahead.node.store.call("DEL", contests_keys.of_day(day + ONE_DAY, "deal"))
    assert not await behind.is_open(day)
    await ahead.node.contests.daily.deal(day)
    assert await reason_for(contests.tries.claim(as_found, "ada", "CODE")) == "no_such_day"
    await behind.skip_days_that_are_over()
    assert (behind.today(), await behind.is_open(day)) == (day + ONE_DAY, True)


async def test_a_day_that_nobody_marked_as_over_stays_over_once_the_next_has_a_deal(open_site):
    site = await open_site(timezone=TODAY)
    daily, day = site.node.contests.daily, site.node.contests.daily.today()
    await site.store_deal(str(day + ONE_DAY))
    await daily.skip_days_that_are_over()
    assert (daily.today(), await daily.is_open(day)) == (day + ONE_DAY, True)
