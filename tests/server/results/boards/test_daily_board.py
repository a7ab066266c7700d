from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from kabal_server.contests import keys
from kabal_server.play.rooms.opening import room_for_try
from kabal_server.results.days import end_of
from tests.support.playing import reason_for
from tests.support.races import DEAL, seat

OSLO = ZoneInfo("Europe/Oslo")
HOUR_MS = 60 * 60 * 1000


def in_oslo(day, hour, minute):
    return int(datetime(day.year, day.month, day.day, hour, minute, tzinfo=OSLO).timestamp()) * 1000


async def test_an_attempt_goes_from_none_to_running_to_ended(server, arrive):
    ada = await arrive(server)
    for _ in range(2):
        before = await ada.api.daily()
        await ada.api.calendar()
        assert before.attempt.state == "none"
    await ada.play_daily()
    race = ada.room.race
    running = await ada.api.daily(race.day)
    assert (running.attempt.state, running.attempt.room) == ("running", ada.room.code)
    assert (running.rules, running.commitment) == (race.rules, race.commitment)
    await ada.play("d")
    await ada.give_up()
    await ada.wait_for_results()
    ended = (await ada.api.daily(race.day)).attempt
    assert (ended.state, ended.result.race, ended.result.moves) == ("ended", ada.race_id, 1)


async def test_the_day_is_placed_as_a_race_and_shows_how_each_played(site):
    ada, bo, cy, di, ed = await site.people("Ada", "Bo", "Cy", "Di", "Ed")
    yesterday = site.node.contests.daily.today() - timedelta(1)
    await site.attempt(seat(ada, 3), yesterday)
    race = await site.attempt(seat(ada, 52, 1799, moves="duudr"))
    for one in (seat(bo, 51, 20), seat(cy, 51, 20), seat(di, 51, 21), seat(ed, 0)):
        await site.attempt(one)

    entries = (await site.api.board("daily")).entries
    assert [(entry.rank, entry.value) for entry in entries] == [(1, 52), (2, 51), (2, 51), (4, 51)]
    first = {"time_ms": 1_799_000, "moves": 5, "undos": 2, "restarts": 1, "days_played": 2}
    assert (first | {"race": race.id}).items() <= dict(entries[0]).items()
    assert await site.rows("daily", day=yesterday) == [(1, "Ada", 3)]
    today = await cy.api.daily()
    assert (today.players, today.attempt.rank) == (4, 2)
    nothing_up = await ed.api.daily()
    assert (nothing_up.attempt.state, nothing_up.attempt.rank) == ("ended", None)
    assert nothing_up.streak.current == 0


@pytest.mark.parametrize("second", [{"is_first": False}, {}])
async def test_a_second_attempt_improves_nothing(site, second):
    (ada,) = await site.people("Ada")
    await site.attempt(seat(ada, 4))
    await site.attempt(seat(ada, 52), **second)
    assert await site.rows("daily") == [(1, "Ada", 4)]
    assert await site.rows("fastest") == []
    assert (await ada.api.daily()).streak.days_played == 1


async def test_an_attempt_too_short_for_the_board_keeps_the_streak(site):
    (ada,) = await site.people("Ada")
    await site.attempt(seat(ada, 1, 1), duration_ms=2000)
    today = await ada.api.daily()
    assert (today.players, today.attempt.rank, today.streak.current) == (0, None, 1)


@pytest.mark.parametrize(("odd_day", "hours"), [(date(2025, 3, 30), 23), (date(2025, 10, 26), 25)])
async def test_a_streak_holds_across_midnight_and_a_change_of_clocks(open_site, odd_day, hours):
    site = await open_site(timezone=OSLO)
    (ada,) = await site.people("Ada")
    before, after = odd_day - timedelta(1), odd_day + timedelta(1)
    # Nearly two days pass between the first two, and the second ends on the day after.
    for day, hour, minute in ((before, 0, 1), (odd_day, 23, 58), (after, 0, 10)):
        site.node.store.set_clock(in_oslo(day, hour, minute))
        await site.attempt(seat(ada, 5), day, started_at=in_oslo(day, hour, minute))
        assert await site.rows("daily") == [(1, "Ada", 5)]

    site.node.store.set_clock(in_oslo(odd_day, 0, 0))
    assert (await ada.api.daily()).next_deal_at - in_oslo(odd_day, 0, 0) == hours * HOUR_MS
    last_chance = end_of(after + timedelta(1), OSLO)
    for now, current in ((last_chance - 60_000, 3), (last_chance, 0)):
        site.node.store.set_clock(now)
        streak = (await site.api.player(ada.id)).streak
        assert (streak.current, streak.longest, streak.days_played) == (current, 3, 3)


async def test_a_streak_waits_for_an_attempt_that_runs_past_midnight(site):
    (ada,) = await site.people("Ada")
    node, today = site.node, site.node.contests.daily.today()
    await site.attempt(seat(ada, 5), today - timedelta(3))
    await site.attempt(seat(ada, 5), today - timedelta(1))
    player = await node.players.sign_in(ada.token)
    daily = await node.contests.daily.contest(today)
    room = room_for_try(player, daily.kind, DEAL, daily.rules, node.store.now())
    await node.contests.tries.claim(daily, ada.id, await node.play.rooms.create(room))
    node.store.set_clock(end_of(today, node.settings.timezone) + 1000)
    assert (await site.api.player(ada.id)).streak.current == 1


async def test_the_seed_is_shown_only_once_the_day_is_open(site):
    store, yesterday = site.node.store, site.node.contests.daily.today() - timedelta(1)
    today = await site.api.daily()
    assert (today.is_open, today.seed, today.commitment) == (False, None, DEAL.commitment)
    assert (today.rules.difficulty, today.rules.time_limit) == ("medium", 1800)

    await site.store_deal(str(yesterday))
    running = keys.of_day(yesterday, "running")
    await store.call("ZADD", running, store.now() + HOUR_MS, "a player")
    assert (await site.api.daily(yesterday)).seed is None
    await store.call("DEL", running)
    assert (await site.api.daily(yesterday)).seed == DEAL.seed


async def test_the_calendar_shows_each_day_and_draws_no_deal(site):
    ada, bo = await site.people("Ada", "Bo")
    await site.attempt(seat(ada, 7), date(2024, 2, 29))
    await site.attempt(seat(bo, 8), date(2024, 2, 29))
    *unplayed, leap_day = (await ada.api.calendar("2024-02")).days
    assert [(day.players, day.attempt.state) for day in unplayed] == [(0, "none")] * 28
    assert (leap_day.players, leap_day.is_open, leap_day.attempt.rank) == (2, True, 2)
    assert (await site.api.daily("2024-02-28")).rules is None

    this_month = await site.api.calendar()
    assert (this_month.days[-1].day, this_month.days[-1].is_open) == (this_month.today, False)


async def test_a_day_or_month_that_cannot_be_is_refused(site):
    tomorrow = site.node.contests.daily.today() + timedelta(1)
    for day in (tomorrow, "soon", "2024-02-30"):
        assert await reason_for(site.api.daily(day)) == "no_such_day"
    assert await reason_for(site.api.calendar("2024-13")) == "bad_message"
    for month in ("0000-01", "9999-12"):
        assert await reason_for(site.api.calendar(month)) == "no_such_day"
    assert len((await site.api.calendar("0001-01")).days) == 31
