"""The picture of a first attempt, days that are won later, and the badge for a full month."""

from dataclasses import replace
from datetime import date, timedelta

from kabal_server.play.races.runs import Run
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.races import DEAL, seat

FEBRUARY = [date(2024, 2, 1) + timedelta(days) for days in range(29)]


async def picture_of(site, moves, times_ms, cards):
    (player,) = await site.people("Ada")
    deal = replace(DEAL, line=" ".join(OPEN_DECK))
    await site.attempt(seat(player, cards, run=Run(moves, times_ms)), deal=deal)
    return (await player.api.daily()).picture


async def test_the_picture_climbs_with_the_game_and_stands_still_with_it(site):
    times = [1000 * n for n in range(1, len(OPEN_LINE) + 1)]
    steady = await picture_of(site, OPEN_LINE, times, 52)
    assert list(steady) == sorted(steady)
    assert (len(steady), steady.count("█"), steady[-1]) == (12, 1, "█")
    assert len(set(steady)) > 4

    late_start = await picture_of(site, OPEN_LINE, [ms + 20 * times[-1] for ms in times], 52)
    assert late_start == "▁" * 11 + "█"

    all_but_one = OPEN_LINE[:-1]
    restarted = await picture_of(site, [*all_but_one, "r"], [1] * len(all_but_one) + [12], 51)
    assert restarted == "▇" * 11 + "▁"
    assert (await site.api.daily()).picture is None


async def marks(person):
    month = await person.api.calendar("2024-02")
    on_the_day = [day.day for day in month.days if day.attempt.result and day.attempt.result.won]
    return len(on_the_day), [day.day[-2:] for day in month.days if day.won_later], month.badge


async def test_days_won_later_are_marked_apart_and_fill_a_month(site):
    ada, bo = await site.people("Ada", "Bo")
    lost, missed, *won, leap_day = FEBRUARY
    await site.attempt(seat(ada, 30), lost)
    for day in won:
        await site.attempt(seat(ada, 52), day)
    for day, cards in [(lost, 52), (missed, 52), (won[0], 52), (leap_day, 51)]:
        await site.attempt(seat(ada, cards), day, is_first=False)
    assert await marks(ada) == (26, ["01", "02"], None)
    assert (await site.api.player(ada.id)).badges == []

    await site.attempt(seat(ada, 52), leap_day, is_first=False)
    full = await marks(ada)
    assert full[:2] == (26, ["01", "02", "29"])
    assert dict(full[2]) == {"month": "2024-02", "won_later": 3}
    assert (await site.api.player(ada.id)).badges == [full[2]]
    assert (await ada.api.daily(missed)).won_later
    assert await marks(bo) == (0, [], None)

    await site.node.results.ledger.rebuild()
    assert await marks(ada) == full


async def test_a_merge_joins_two_halves_of_a_month_and_a_struck_win_breaks_it(site):
    phone, laptop = await site.people("Ada", "Ada")
    races = [await site.attempt(seat((phone, laptop)[day.day % 2], 52), day) for day in FEBRUARY]
    assert (await marks(phone))[2] is None
    await site.node.admin.moderation.merge("", phone.id, laptop.id)
    assert (await marks(phone))[2].won_later == 0
    await site.node.admin.moderation.strike("", races[0].id, 0, struck=True)
    await site.node.results.ledger.rebuild()
    assert (await marks(phone))[2] is None
