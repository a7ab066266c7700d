"""A game's analysis over HTTP: what it is set beside, and who may see it."""

from datetime import timedelta

from kabal_protocol.wire.shapes import Rules
from kabal_server.play.deals.deal import Deal
from kabal_server.play.races.runs import Run
from tests.support.challenges import made_up_challenge, made_up_try
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import reason_for
from tests.support.races import seat

OPEN = Deal(seed=None, line=" ".join(OPEN_DECK))


def steady(person, seconds, moves=60):
    """Seconds for each move. The first split is eleven of them."""
    run = Run(OPEN_LINE[:moves], [1000 * seconds * number for number in range(1, moves + 1)])
    return seat(person, 52 if moves == 60 else moves, seconds * moves, run=run)


async def test_a_game_is_set_beside_the_winners_and_the_players_usual(site):
    ada, bo = await site.people("Ada", "Bo")
    race = await site.race(steady(ada, 3, moves=20), steady(bo, 1), deal=OPEN)
    found = await site.api.analysis(race.id, 0)
    assert (found.pace.splits_ms, found.usual) == ([33_000, 24_000], None)
    assert (found.winner.race, found.winner.seat) == (race.id, 1)
    assert found.winner.splits_ms == [11_000, 8000, 8000, 33_000]
    assert (await site.api.analysis(race.id, 1)).winner is None
    assert await reason_for(site.api.analysis(race.id, 2)) == "no_seat"
    assert await reason_for(site.api.analysis("0" * 16, 0)) == "no_such_race"

    for seconds in [9] * 6 + [2] * 6 + [4] * 4:
        await site.race(steady(bo, 1), steady(ada, seconds), deal=OPEN)
    await site.race(steady(ada, 7), deal=OPEN, rules=Rules(difficulty="hard"))
    one_draw = seat(ada, 0, 7, run=Run(["d"], [7000]))
    for _ in range(6):
        await site.race(one_draw, deal=OPEN, rules=Rules(draw=1))
    await site.race(steady(bo, 1), steady(ada, 1, moves=0), deal=OPEN)
    usual = (await site.api.analysis(race.id, 0)).usual
    assert (usual.games, usual.splits_ms[0], usual.longest_pause_ms) == (10, 22_000, 2000)


async def test_the_usual_follows_a_merge_and_goes_with_a_ban_or_a_deletion(site):
    ada, twin, bo = await site.people("Ada", "Ada", "Bo")
    race = await site.race(steady(twin, 1), steady(bo, 2), deal=OPEN)
    await site.race(steady(bo, 3), steady(ada, 4), deal=OPEN)
    await site.node.admin.moderation.merge("test", ada.id, twin.id)

    async def usual():
        found = [(await site.api.analysis(race.id, number)).usual for number in (0, 1)]
        return [each and each.splits_ms[0] for each in found]

    assert await usual() == [44_000, 33_000]
    await site.node.players.update(ada.id, banned=1)
    await bo.api.delete_me()
    assert await usual() == [None, None]


async def test_the_winner_heads_the_standings(site):
    ada, bo, cy = await site.people("Ada", "Bo", "Cy")
    flash = seat(ada, 52, 12, run=Run(OPEN_LINE, [200 * number for number in range(1, 61)]))
    yesterday = site.node.contests.daily.today() - timedelta(1)
    unlisted = await site.attempt(flash, yesterday, deal=OPEN)
    listed = await site.attempt(steady(bo, 1), yesterday, deal=OPEN)
    assert (await site.api.analysis(unlisted.id, 0)).winner.race == listed.id

    id = await made_up_challenge(site.node, ada.id)
    first = await made_up_try(site.node, id, seat(ada, 52, 12))
    second = await made_up_try(site.node, id, seat(bo, 52, 60))
    await ada.api.close_challenge(id)
    assert (await ada.api.analysis(first, 0)).winner is None
    assert (await bo.api.analysis(second, 0)).winner.race == first

    race = await site.race(flash, steady(bo, 1), steady(cy, 2), deal=OPEN)
    assert (await site.api.analysis(race.id, 2)).winner.seat == 0
    await site.node.admin.moderation.strike("", race.id, 0, struck=True)
    assert (await site.api.analysis(race.id, 2)).winner.seat == 1


async def test_while_a_deal_is_secret_a_player_learns_only_of_their_own_moves(site):
    ada, bo = await site.people("Ada", "Bo")
    yesterday = site.node.contests.daily.today() - timedelta(1)
    old = await site.attempt(steady(ada, 3), yesterday, deal=OPEN)
    best = await site.attempt(steady(bo, 1), yesterday, deal=OPEN)
    today = await site.attempt(steady(ada, 4), deal=OPEN)
    await site.attempt(steady(bo, 2), deal=OPEN)

    for api in (bo.api, site.api):
        assert await reason_for(api.analysis(today.id, 0)) == "deal_still_secret"
    own = await ada.api.analysis(today.id, 0)
    assert (own.pace.splits_ms[0], own.usual.splits_ms[0], own.winner) == (44_000, 33_000, None)
    assert not any(card in own.model_dump_json() for card in OPEN_DECK)

    # Nor does today's game show through the usual of a game that is open.
    opened = await site.api.analysis(old.id, 0)
    assert (opened.usual, opened.winner.race, opened.winner.splits_ms[0]) == (None, best.id, 11_000)
    assert (await site.api.analysis(best.id, 0)).winner is None
