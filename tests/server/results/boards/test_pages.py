import asyncio
import csv
import io
from datetime import timedelta

import aiohttp
import pytest

from kabal_server.results.boards.spreadsheet import as_text
from kabal_server.results.days import end_of
from tests.support.playing import reason_for
from tests.support.races import seat
from tests.support.servers import kabal

DAY_MS = 24 * 60 * 60 * 1000


@pytest.fixture
async def field(site):
    """Ten players on `fastest`, of whom the fourth, fifth and sixth have the same time."""
    people = await site.people(*"ABCDEFGHIJ")
    times = (20, 21, 22, 23, 23, 23, 26, 27, 28, 29)
    await site.race(*(seat(one, 52, time) for one, time in zip(people, times, strict=True)))
    return people


async def test_a_tie_keeps_its_rank_across_pages(site, field):
    pages = [await site.api.board("fastest", offset=start, limit=4) for start in (0, 4, 8, 12)]
    ranks = [[entry.rank for entry in page.entries] for page in pages]
    assert ranks == [[1, 2, 3, 4], [4, 4, 7, 8], [9, 10], []]
    assert {page.total for page in pages} == {10}


async def test_around_a_player_needs_no_login_and_fills_the_page_at_either_end(site, field):
    for index, offset in ((0, 0), (7, 6), (9, 7)):
        page = await site.api.board("fastest", around=field[index].id, limit=3)
        assert (page.offset, len(page.entries)) == (offset, 3)
        assert page.own == page.entries[index - offset]
        assert page.own.player == field[index].id
    absent = await site.api.board("fastest", around="0" * 16, limit=3)
    assert (absent.offset, absent.own) == (0, None)


async def test_the_asking_player_sees_their_own_entry_from_any_page(site, field):
    await field[9].api.rename("A")
    page = await field[9].api.board("fastest", limit=2)
    assert [entry.label for entry in page.entries] == ["A", "B"]
    assert (page.own.rank, page.own.label) == (10, "A (2)")


async def test_today_and_this_week_start_afresh_and_all_time_goes_on(site):
    ada, bo = await site.people("Ada", "Bo")
    store, today = site.node.store, site.node.contests.daily.today()
    saturday_noon = end_of(today + timedelta(12 - today.weekday()), site.node.settings.timezone)
    saturday_noon -= DAY_MS // 2

    async def standing():
        return [
            [value for _, _, value in await site.rows(board, period=period)]
            for board in ("wins", "fastest")
            for period in ("today", "week", "all")
        ]

    store.set_clock(saturday_noon)
    await site.race(seat(ada, 52, 40), seat(bo, 1))
    store.set_clock(saturday_noon + DAY_MS)
    await site.race(seat(ada, 52, 50), seat(bo, 1))
    assert await standing() == [[1], [2], [2], [50_000], [40_000], [40_000]]
    store.set_clock(saturday_noon + 2 * DAY_MS)
    assert await standing() == [[], [], [2], [], [], [40_000]]


async def test_only_a_board_that_can_no_longer_be_asked_for_expires(site):
    ada, bo = await site.people("Ada", "Bo")
    await site.race(seat(ada, 52), seat(bo, 1))
    await site.attempt(seat(ada, 5))
    today, zone = site.node.contests.daily.today(), site.node.settings.timezone
    ends = {":today:": today, ":week:": today + timedelta(6 - today.weekday())}
    expiring = 0
    for key, (_, expires_at) in (await site.everything()).items():
        last_day = next((day for part, day in ends.items() if part in key), None)
        if last_day is None or ":daily:" in key:
            assert expires_at == -1, key
        else:
            assert 0 < expires_at * 1000 - end_of(last_day, zone) < 2 * DAY_MS, key
            expiring += 1
    assert expiring == 2 + 2 * 8


@pytest.mark.parametrize(
    ("board", "narrowed", "reason"),
    [
        ("losses", {}, "no_such_board"),
        ("wins", {"period": "month"}, "bad_message"),
        ("rating", {"period": "week"}, "bad_message"),
        ("wins", {"difficulty": "easy"}, "bad_message"),
        ("fastest", {"day": "2026-01-01"}, "bad_message"),
        ("fastest", {"undo": "perhaps"}, "bad_message"),
        ("wins", {"limit": 0}, "bad_message"),
        ("wins", {"limit": 501}, "bad_message"),
        ("wins", {"offset": -1}, "bad_message"),
        ("wins", {"offset": 10**30}, "bad_message"),
        ("wins", {"around": "me"}, "bad_message"),
        ("daily", {"day": "2026-02-30"}, "no_such_day"),
        ("daily", {"day": "9999-12-31"}, "no_such_day"),
    ],
)
async def test_a_bad_parameter_is_refused_by_code(site, board, narrowed, reason):
    assert await reason_for(site.api.board(board, **narrowed)) == reason
    assert await reason_for(site.api.board_csv(board, **narrowed)) == reason


async def test_the_csv_keeps_names_whole_and_lets_none_be_a_formula(site):
    names = ["=1+1", "+47", "-x", "@SUM(A1)", 'Åse "A", 李', "Anne-Marie"]
    people = await site.people(*names)
    race = await site.race(*(seat(one, 52, 20 + n) for n, one in enumerate(people)))
    rows = list(csv.DictReader(io.StringIO(await site.api.board_csv("fastest"))))
    assert [row["name"] for row in rows] == [f"'{name}" for name in names[:4]] + names[4:]
    first = {"rank": "1", "value": "20000", "difficulty": "easy", "race": race.id}
    assert first.items() <= rows[0].items()
    async with aiohttp.request("GET", f"{site.url}/api/leaderboards/wins.csv") as reply:
        assert reply.content_type == "text/csv"
        assert (await reply.read()).startswith(b"\xef\xbb\xbfrank,name,value")


@pytest.mark.parametrize(
    ("name", "cell"),
    [("a;=1", "a;'=1"), ('a; "=1', "a;' \"=1"), ("\uff1d1", "'\uff1d1"), ("a=1", "a=1")],
)
def test_no_formula_starts_where_a_spreadsheet_may_start_a_cell(name, cell):
    assert as_text(name) == cell


async def test_the_command_prints_the_csv_that_the_server_sends(site, field):
    printed = await asyncio.to_thread(kabal, "board", "fastest", "--csv", "--server", site.url)
    assert printed.stdout.splitlines() == (await site.api.board_csv("fastest")).splitlines()
    assert len(printed.stdout.splitlines()) == 11


async def test_the_csv_goes_on_past_one_page(site):
    board = (await site.node.results.ledger.reader())._keys.board("wins:all")
    await site.node.store.client.zadd(board, {f"{n:016x}": -n for n in range(1, 1202)})
    rows = list(csv.DictReader(io.StringIO(await site.api.board_csv("wins"))))
    assert [int(row["value"]) for row in rows] == list(range(1201, 0, -1))


async def test_downloads_are_limited_and_pages_are_not(open_site):
    site = await open_site(downloads_per_address=1)
    await site.api.board_csv("wins")
    assert await reason_for(site.api.board_csv("wins")) == "too_fast"
    assert await site.rows("wins") == []
