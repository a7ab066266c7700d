"""Who is chosen, from races that are made up."""

import asyncio
from itertools import count
from random import Random
from statistics import median

import pytest

from kabal_protocol.wire.shapes import Rules
from kabal_server.contests.keys import RIVALS_RUNS
from kabal_server.contests.rivals.pace import Pace
from kabal_server.play import keys as play_keys
from kabal_server.play.deals.bots import FASTEST_WIN_MS, bot_run
from kabal_server.play.deals.deal import Deal
from kabal_server.play.kinds import Friends, Ghost, Practice
from tests.support.races import seat

SEEDS = count()


def new_deal(difficulty="easy"):
    return Deal.of_seed(f"rival {next(SEEDS)}", difficulty)


async def win(site, person, seconds=100, deal=None, **fields):
    return await site.race(seat(person, 52, seconds), deal=deal or new_deal(), **fields)


async def room_for(site, person, draw=3):
    player = await site.node.players.sign_in(person.token)
    return await site.node.contests.rivals.room_for(player, site.node.store.now(), draw)


def ghost_in(room):
    return next((it.recorded_in for it in room.members.values() if it.recorded_in), None)


async def all_ghosts(site, person):
    """The races that the player is given, until only a bot is left."""
    races = []
    while ghost := ghost_in(await room_for(site, person)):
        races.append(ghost[0])
        assert len(races) < 100
    return sorted(races)


@pytest.fixture
async def ada(site):
    """She wins in 100 seconds."""
    (ada,) = await site.people("Ada")
    await win(site, ada)
    return ada


async def test_each_run_near_the_pace_comes_once_and_no_other(site, ada):
    (bo,) = await site.people("Bo")
    races = {seconds: await win(site, bo, seconds) for seconds in (89, *range(90, 111), 111)}
    assert await all_ghosts(site, ada) == sorted(races[at].id for at in range(90, 111))


async def test_a_rival_and_a_pace_are_of_the_draw_that_is_asked_for(site, ada):
    (bo,), one = await site.people("Bo"), Rules(draw=1)
    await win(site, ada, 50, rules=one)
    ones = {seconds: await win(site, bo, seconds, rules=one) for seconds in (50, 100)}
    threes = {seconds: await win(site, bo, seconds) for seconds in (50, 100)}
    assert await all_ghosts(site, ada) == [threes[100].id]
    first, second = await room_for(site, ada, 1), await room_for(site, ada, 1)
    assert (ghost_in(first), ghost_in(second)) == ((ones[50].id, 0), None)
    assert (first.rules.draw, second.rules.draw) == (1, 1)


async def test_whoever_mostly_loses_gets_a_slow_ghost_and_then_only_bots(site, ada):
    (bo,) = await site.people("Bo")
    races = {seconds: await win(site, bo, seconds) for seconds in (99, 100, 120, 121)}
    await site.race(seat(ada, 5))
    assert await all_ghosts(site, ada) == sorted([races[100].id, races[120].id])
    await win(site, bo, 110)
    await site.race(seat(ada, 5))
    assert await all_ghosts(site, ada) == []


async def test_only_a_persons_own_win_on_a_new_easy_deal_is_a_rival(site, ada):
    (bo,) = await site.people("Bo")
    practice = {"kind": Practice()}
    await site.race(seat(bo, 40, 100), deal=new_deal())
    await site.race(seat(bo, 52, 100, late=True), deal=new_deal())
    await site.race(seat(bo, 52, 100, kind="bot"), deal=new_deal())
    await site.race(seat("bot:1", 52, 100, kind="bot", bot_name="Odin"), deal=new_deal())
    await site.race(seat(f"ghost:{bo.id}", 52, 100, kind="ghost"), deal=new_deal())
    await win(site, bo, deal=new_deal("hard"))
    await win(site, bo, shortest_ms=101_000)
    await win(site, bo, **practice)
    await site.attempt(seat(bo, 52, 100, unaided=True), deal=new_deal())
    unaided = await site.race(seat(bo, 52, 100, unaided=True), deal=new_deal(), **practice)
    waited = await site.race(seat(bo, 52, 160, opens_ms=60_000), deal=new_deal())
    assert await all_ghosts(site, ada) == sorted([unaided.id, waited.id])


async def test_no_stranger_is_sent_a_pupil_from_a_party_or_from_behind_a_made_up_name(site, ada):
    (bo,) = await site.people("Bo")
    party = Friends(unranked="party")
    await site.race(seat(bo, 52, 100, unaided=True), deal=new_deal(), kind=party)
    await site.race(seat(bo, 52, 100, made_up_name="Bold Otter"), deal=new_deal())
    assert await all_ghosts(site, ada) == []


@pytest.mark.parametrize(
    ("draw", "wins", "level"),
    [(3, 12, "beginner"), (3, 24, "expert"), (1, 24, "beginner"), (1, 29, "regular")],
)
def test_a_bot_gets_stuck_about_as_often_under_the_same_draw(draw, wins, level):
    assert Pace([100_000] * wins, 30, draw).bot_level == level


async def test_no_deal_that_was_played_in_any_way_or_under_a_merged_id(site, ada):
    bo, old_ada = await site.people("Bo", "Ada's phone")
    await site.race(seat(bo, 52, 100), seat(ada, 0), deal=new_deal())
    pasted, merged, new = [await win(site, bo) for _ in range(3)]
    await win(
        site, ada, deal=Deal(seed=None, line=pasted.deal.line), kind=Friends(unranked="pasted_deck")
    )
    await site.race(seat(old_ada, 3), deal=merged.deal, kind=Ghost())
    await win(site, old_ada)
    await site.node.admin.moderation.merge("test", ada.id, old_ada.id)
    assert await all_ghosts(site, ada) == [new.id]


async def test_two_devices_that_ask_at_once_get_no_deal_twice(site, ada):
    bo, cy = await site.people("Bo", "Cy")
    await site.race(seat(bo, 52, 100), seat(cy, 52, 101), deal=new_deal())
    rooms = await asyncio.gather(*(room_for(site, ada) for _ in range(4)))
    assert sum(ghost_in(room) is not None for room in rooms) == 1


async def test_no_run_that_is_banned_deleted_struck_or_kept_out_until_that_is_undone(site, ada):
    people = banned, deleted, struck, shy, merged = await site.people(*"BCDEF")
    (shy_twin,) = await site.people("G")
    races = {person.id: await win(site, person) for person in people}
    await site.node.contests.run_index.catch_up()
    moderation = site.node.admin.moderation
    await moderation.ban("test", banned.id, banned=True)
    await site.node.profiles.changes.delete(await site.node.players.sign_in(deleted.token))
    await moderation.strike("test", races[struck.id].id, None, struck=True)
    for person in (shy, shy_twin):
        await site.node.players.offer_runs(person.id, offer=False)
    await moderation.merge("test", merged.id, shy_twin.id)
    assert await all_ghosts(site, ada) == []
    assert not await site.node.store.call("EXISTS", play_keys.played(deleted.id))

    await moderation.ban("test", banned.id, banned=False)
    await moderation.strike("test", races[struck.id].id, None, struck=False)
    await site.node.players.offer_runs(shy.id, offer=True)
    assert await all_ghosts(site, ada) == sorted(races[one.id].id for one in (banned, struck, shy))


async def test_a_race_that_ends_after_a_deletion_leaves_no_list_of_deals(site, ada):
    gone, former_id = await site.people("Gone", "Gone")
    await site.node.admin.moderation.merge("test", gone.id, former_id.id)
    await gone.api.delete_me()
    await site.node.contests.run_index.catch_up()
    for person in (gone, former_id):
        await site.race(seat(ada, 52), seat(person, 3))
    await site.node.contests.run_index.catch_up()
    lists = [key async for found in site.node.store.scan(play_keys.played("*")) for key in found]
    assert lists == [play_keys.played(ada.id)]


async def test_a_rebuild_gives_the_same_index_and_forgets_nothing_played(site, ada):
    (bo,) = await site.people("Bo")
    for seconds in (100, 105, 200):
        await win(site, bo, seconds)
    assert len(await all_ghosts(site, ada)) == 2
    client = site.node.store.client
    before = await client.zrange(RIVALS_RUNS[3], 0, -1, withscores=True)
    await client.zadd(RIVALS_RUNS[3], {"damage": 1})
    await site.node.admin.moderation.rebuild("test")
    await site.node.contests.run_index.catch_up()
    assert await client.zrange(RIVALS_RUNS[3], 0, -1, withscores=True) == before
    assert len(before) == 4
    assert await all_ghosts(site, ada) == []


async def test_an_index_that_is_behind_the_log_gives_a_bot(site, ada, monkeypatch):
    monkeypatch.setattr("kabal_server.contests.rivals.run_index._ENTRIES_AT_A_TIME", 2)
    (bo,) = await site.people("Bo")
    known = await win(site, bo)
    await site.race(seat(ada, 1), deal=known.deal, kind=Friends(unranked="typed_seed"))
    assert ghost_in(await room_for(site, ada)) is None


@pytest.mark.parametrize(
    ("seconds", "losses", "level", "win_ms", "time_limit"),
    [
        ((), 0, "beginner", 400_000, 600),
        ((30, 40, 50), 0, "expert", 60_000, 600),
        ((70, 80, 300), 2, "regular", 80_000, 600),
        ((900,), 3, "beginner", 900_000, 1380),
    ],
)
async def test_a_bot_is_as_fast_and_as_often_stuck(
    site, seconds, losses, level, win_ms, time_limit
):
    (ada,) = await site.people("Ada")
    for each in seconds:
        await win(site, ada, each)
    for _ in range(losses):
        await site.race(seat(ada, 5))
    await win(site, ada, 20, kind=Friends(unranked="typed_seed"))
    await site.race(seat(ada, 5), rules=Rules(difficulty="hard"))
    room = await room_for(site, ada)
    _, bot = room.members.values()
    assert (bot.level, bot.win_ms, room.rules.time_limit) == (level, win_ms, time_limit)


@pytest.mark.parametrize("level", ["beginner", "regular", "expert"])
def test_the_fastest_bot_wins_in_about_a_minute(level):
    decks = [Deal.of_seed(f"matches benchmark rivals {n}").deck for n in (4, 8, 10, 21, 27)]
    runs = [bot_run(deck, level, Random(1), 600_000, FASTEST_WIN_MS) for deck in decks]
    assert 50_000 < median(run.times_ms[-1] for run in runs if run.finish == "won") < 75_000
