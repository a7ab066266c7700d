"""A party is a class's own affair."""

import pytest

from tests.support.clubs import Club
from tests.support.decks import deal_next
from tests.support.matches import listed
from tests.support.playing import play_all


@pytest.mark.parametrize("party", [True, False])
async def test_unlike_a_match_it_is_in_no_news_or_post_and_on_no_board(
    run_site, stand_in, arrive, party
):
    site = await run_site()
    club = await Club.found(site, "7B", "Ada", "Bo", "Cy")
    await club.connect(await stand_in())
    ada, bo = [await arrive(site, token=one.token) for one in club.people[:2]]
    code = await ada.api.race_now(club.id)
    for player in (ada, bo):
        await player.join(code)
    await ada.choose_match(1, party=party)
    await ada.configure(draw=3)  # For a fresh deal with a known line.
    line = deal_next(site, 1)
    await ada.start_match(1, party=party)
    for player in (ada, bo):
        await player.wait_for_deal()
    news = await club.people[2].api.news()
    await play_all(ada, line)
    await bo.give_up()
    await listed(ada.api, ada)

    boards = [await site.rows(board) for board in ("wins", "fastest", "rating")]
    told = [news, await club.after(), *boards]
    assert [bool(each) for each in told] == [not party] * 5
