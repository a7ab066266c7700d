import asyncio

from kabal_protocol import deal
from kabal_protocol.wire.shapes import Rules
from kabal_server.play import keys
from kabal_server.play.deals import pool
from kabal_server.play.deals.deal import Deal
from kabal_server.play.deals.solver import solve
from kabal_server.settings import Settings
from tests.support.decks import OPEN_DECK, secret_seed
from tests.support.playing import reason_for
from tests.support.servers import eventually


async def test_a_ready_server_has_a_winnable_easy_deal_and_refills(start_server, start_race):
    server = start_server(pool_size=1)
    with server.redis() as store:
        (stocked,) = store.lrange("kabal:pool:easy", 0, -1)
        (racer,) = await start_race(server, 1)
        assert secret_seed(server, racer.room.code) == stocked.decode()
        assert racer.room.race.rules.difficulty == "easy"
        assert solve(deal(stocked.decode()), seconds=30).verdict == "winnable"
        assert await eventually(lambda: store.lrange("kabal:pool:easy", 0, -1)) != [stocked]


async def test_a_drained_pool_still_gives_each_room_a_deal_of_its_own(server, start_race):
    rooms = await asyncio.gather(*(start_race(server, 1, difficulty="hard") for _ in range(5)))
    assert len({racer.room.race.commitment for (racer,) in rooms}) == 5


async def test_a_class_waits_in_turn_for_easy_deals_however_long_the_queue_takes(site, monkeypatch):
    monkeypatch.setattr(pool, "_SECONDS_AT_THE_FRONT", 1)
    store, seeds = site.node.store, [f"seed {n}" for n in range(35)]
    await store.call("RPUSH", keys.pool("medium"), "a medium one")
    pupils = [asyncio.create_task(site.node.play.pool.deal(Rules())) for _ in seeds]
    for pupil, seed in zip(pupils, seeds, strict=True):
        await store.call("RPUSH", keys.pool("easy"), seed)
        assert await pupil == Deal.of_seed(seed, "easy")
    assert await reason_for(site.node.play.pool.deal(Rules())) == "busy"


async def test_most_deals_are_kept_of_the_kind_that_is_asked_for_most(site):
    store = site.node.store
    wishes = [pool.Wish(grade, draw) for grade in ("easy", "medium", "hard") for draw in (3, 1)]
    await store.call("RPUSH", keys.pool("easy", 1), *range(16))
    small = pool.Pool(store, Settings(pool_size=8))
    for _ in range(16):
        await small.deal(Rules(draw=1))

    for _ in range(8 + 5 + 1):
        await small.refill()
    small.worker.stop()

    stock = await store.for_each("LLEN", [keys.pool(*wish) for wish in wishes])
    assert stock == [1, 8, 1, 1, 1, 1]


async def test_a_review_is_given_after_the_race_and_limited_for_each_player(
    start_server, start_race
):
    server = start_server(rate_limits="on", reviews_per_player=1)
    first, second = await start_race(server, deck=OPEN_DECK)
    await first.give_up()
    assert await reason_for(first.api.review(first.race_id, 0)) == "no_such_race"
    await second.give_up()

    review = await first.api.review(first.race_id, 0)
    assert (review.deal, review.won) == ("winnable", False)
    assert await first.api.review(first.race_id, 0) == review
    assert await reason_for(first.api.review(first.race_id, 1)) == "too_fast"
    assert await reason_for(second.api.review(first.race_id, 2)) == "no_seat"
