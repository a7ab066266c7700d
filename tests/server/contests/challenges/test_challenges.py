"""A challenge from its making to its end, through the SDK."""

import asyncio

import pytest

from kabal_client import open_api
from kabal_protocol import deal
from tests.support.challenges import challenge_by, take
from tests.support.decks import deal_next
from tests.support.playing import play_all, reason_for


async def test_tries_at_different_times_share_one_table_and_a_running_score(server, arrive):
    ada, bo, cy, di = [await arrive(server) for _ in range(4)]
    id, line = await challenge_by(server, ada)
    await take(bo, id, line, cards=3)
    await take(ada, id, line)
    await take(di, id, line, cards=0)
    await cy.play_challenge(id)
    assert (cy.room.kind, cy.room.race.challenge, cy.room.race.can_pause) == (
        "challenge",
        id,
        False,
    )

    page = await bo.api.challenge(f"{server.url}/c/{id}")
    rows = [(it.player, it.rank, it.won, it.cards) for it in page.standings]
    assert rows == [(ada.id, 1, True, 52), (bo.id, 2, False, 3), (di.id, None, False, 0)]
    assert [it.player for it in page.running] == [cy.id]
    assert {(it.player, it.ahead, it.behind) for it in page.scores} == {
        (ada.id, 0, 1),
        (di.id, 1, 0),
    }
    assert server.json(f"/api/challenges/{id}")["standings"][0]["player"] == ada.id

    lanes = await cy.api.lanes(cy.room.code)
    assert [(it.player, it.steps[0], it.steps[-1][1]) for it in lanes] == [
        (ada.id, (0, 0, 21), 52),
        (bo.id, (0, 0, 21), 3),
    ]
    assert await reason_for(bo.api.lanes(cy.room.code)) == "not_in_room"


async def test_a_try_sets_a_best_time_and_reaches_no_board(server, arrive):
    ada = await arrive(server)
    id, line = await challenge_by(server, ada)
    await take(ada, id, line)
    (row,) = (await ada.api.challenge(id)).standings
    assert (await ada.api.player_stats(ada.id)).best_ms == row.time_ms
    for board in "fastest", "wins", "rating":
        assert (await ada.api.board(board)).own is None


async def test_a_player_has_one_try_on_any_device_and_then_practice(server, arrive):
    ada = await arrive(server)
    tablet = await arrive(server, token=ada.token)
    id, line = await challenge_by(server, ada)
    await ada.play_challenge(id)
    await ada.play(line[0])
    await tablet.play_challenge(id)
    assert tablet.race_id == ada.race_id
    await tablet.give_up()
    await tablet.wait_for_results()
    first = tablet.race_id
    await take(tablet, id, line)
    assert tablet.room.race.unranked == "practice"
    assert [it.race for it in (await ada.api.challenge(id)).standings] == [first]


async def test_its_maker_closes_it_and_a_try_that_has_begun_is_played_out(server, arrive):
    ada, bo, cy = [await arrive(server) for _ in range(3)]
    id, line = await challenge_by(server, ada)
    await bo.play_challenge(id)
    assert await reason_for(bo.api.close_challenge(id)) == "not_owner"
    page = await ada.api.close_challenge(id)
    assert (page.closed, page.is_open, page.may_try) == (True, False, False)
    assert await reason_for(cy.play_challenge(id)) == "challenge_closed"
    await play_all(bo, line)
    await bo.wait_for_results()
    page = await cy.api.challenge(id)
    assert (page.is_open, [it.won for it in page.standings]) == (True, [True])
    await cy.play_challenge(id)
    assert cy.room.race.unranked == "practice"


async def test_only_those_who_have_played_get_the_cards_until_it_has_ended(server, arrive):
    ada, waiting, playing = [await arrive(server) for _ in range(3)]
    deal_next(server, 1, seed := "t2")
    id = (await ada.api.create_challenge()).id
    await take(ada, id, ["d"], cards=0)
    race = ada.race_id
    await playing.play_challenge(id)
    assert (await ada.api.race(race)).seed == seed
    async with open_api(server.url) as stranger:
        for api in waiting.api, playing.api, stranger:
            replay = await api.race(race)
            assert {replay.seed, replay.deck, replay.results[0].record, replay.challenge} == {None}
            assert await reason_for(api.review(race, 0)) == "deal_still_secret"
        # Each of these would make a game on that deal which anyone may see.
        await ada.create_room()
        for way in (
            ada.configure(seed),
            ada.practise(seed=seed),
            ada.create_room(deck=[*map(str, deal(seed))]),
            ada.race_ghost(race, 0),
        ):
            assert await reason_for(way) == "deal_still_secret"
        await ada.api.close_challenge(id)
        assert (await stranger.race(race)).seed is None
        await playing.give_up()
        await playing.wait_for_results()
        assert (await stranger.race(race)).seed == seed
    await ada.practise(seed=seed)


async def test_a_groups_is_for_its_members_counts_in_its_week_and_closes_when_all_have_played(
    server, arrive
):
    ada, bo, outsider = [await arrive(server) for _ in range(3)]
    group = (await ada.api.create_group("Siblings")).id
    assert await reason_for(outsider.api.create_challenge(group)) == "not_in_group"
    id, line = await challenge_by(server, ada, group=group)
    await take(ada, id, line, cards=2)
    await bo.api.join_group(group)
    assert await reason_for(outsider.play_challenge(id)) == "not_in_group"
    seen = await outsider.api.challenge(id)
    assert (seen.group, seen.group_name, seen.awaited) == (None, "Siblings", [])
    page = await bo.api.group(group)
    assert [(it.id, it.own) for it in page.challenges] == [(id, "none")]
    assert [it.points for it in page.members] == [0, 0]

    await take(bo, id, line, cards=4)
    assert (await ada.api.challenge(id)).closed
    page = await ada.api.group(group)
    assert page.challenges == []
    assert [(it.player, it.points, it.challenges) for it in page.members] == [
        (bo.id, 2, 1),
        (ada.id, 1, 1),
    ]


async def test_all_who_send_one_back_get_the_same_which_waits_for_those_who_played(server, arrive):
    ada, bo, cy = [await arrive(server) for _ in range(3)]
    id, line = await challenge_by(server, ada, hours=2, undo=False)
    for player in ada, bo:
        await take(player, id, line, cards=1)
    assert await reason_for(cy.api.challenge_back(id)) == "no_seat"
    sent = await asyncio.gather(*(it.api.challenge_back(id) for it in (ada, bo, bo)))
    (back,) = {it.id for it in sent}
    assert {it.player for it in sent[0].awaited} == {ada.id, bo.id}
    assert not sent[0].rules.undo
    assert sent[0].closes_at - sent[0].now == pytest.approx(2 * 3_600_000, abs=60_000)
    assert (await ada.api.challenge(id)).next == back
    for player in ada, bo:
        await take(player, back, [], cards=0)
    assert (await cy.api.challenge(back)).is_open


async def test_a_deleted_players_try_keeps_its_row(server, arrive):
    ada, scout = await arrive(server), await arrive(server)
    id, line = await challenge_by(server, ada)
    await take(scout, id, line, cards=1)
    await ada.api.challenge(id)
    await scout.api.delete_me()
    assert [(it.name, it.cards) for it in (await ada.api.challenge(id)).standings] == [("", 1)]


async def test_bad_requests_say_why(server, arrive):
    ada = await arrive(server)
    for hours in 0, 169:
        assert await reason_for(ada.api.create_challenge(hours=hours)) == "bad_message"
    assert await reason_for(ada.api.challenge("nothing")) == "no_such_challenge"
    assert await reason_for(ada.play_challenge("0" * 20)) == "no_such_challenge"
    made = [await ada.api.create_challenge(difficulty="any") for _ in range(20)]
    assert await reason_for(ada.api.create_challenge(difficulty="any")) == "too_many_challenges"
    await ada.api.close_challenge(made[0].id)
    await ada.api.create_challenge(difficulty="any")
