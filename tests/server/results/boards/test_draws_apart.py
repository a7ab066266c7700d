"""Times under draw one and draw three never mix."""

import pytest

from kabal_protocol.wire.shapes import Rules
from kabal_server.contests.matches.handicaps import is_comparable
from tests.support.playing import reason_for
from tests.support.races import seat

ONE = Rules(draw=1)


@pytest.fixture
async def players(site):
    ada, bo = await site.people("Ada", "Bo")
    await site.race(seat(ada, 52, 200), seat(bo, 9))
    await site.race(seat(ada, 52, 90), seat(bo, 52, 80), rules=ONE)
    return ada, bo


async def times(site, **narrowed):
    return [(it.name, it.value) for it in (await site.api.board("fastest", **narrowed)).entries]


async def test_each_draw_has_its_fastest_and_both_count_for_wins(site, players):
    for narrowed in ({}, {"period": "week"}, {"difficulty": "easy", "undo": True}):
        assert await times(site, **narrowed) == [("Ada", 200_000)]
        assert await times(site, draw=1, **narrowed) == [("Bo", 80_000), ("Ada", 90_000)]
    assert await times(site, draw=3) == await times(site)
    assert [it.value for it in (await site.api.board("wins")).entries] == [1, 1]
    header, first, _ = (await site.api.board_csv("fastest", draw=1)).splitlines()
    assert (header.split(",")[-1], first.split(",")[-1]) == ("draw", "1")
    for call in (site.api.board("fastest", draw=2), site.api.board("wins", draw=1)):
        assert await reason_for(call) == "bad_message"

    before = await site.everything()
    await site.node.results.ledger.rebuild()
    assert await site.everything() == before


async def test_a_best_is_kept_for_each_draw(site, players):
    ada, _ = players
    stats, page = await site.api.player_stats(ada.id), await site.api.player(ada.id)
    assert (stats.played, stats.best_ms) == (2, 200_000)
    assert [it.recent_ms for it in stats.difficulties + stats.draw_one] == [[200_000], [90_000]]
    assert (stats.latest.draw, stats.latest.best_before_ms) == (1, None)
    assert [it.rank for it in stats.latest.places if it.board == "fastest"] == [2]
    assert [it.time_ms for it in page.best_times + page.draw_one_times] == [200_000, 90_000]


async def test_a_deleted_player_leaves_draw_ones_boards_too(site, players):
    await players[1].api.delete_me()
    assert await times(site, draw=1) == [("Ada", 90_000)]


def test_a_bonus_follows_from_games_under_the_same_draw():
    assert is_comparable(ONE, ONE)
    assert not is_comparable(ONE, Rules())
    assert not is_comparable(Rules(), ONE)
