"""Choosing draw one, and who may play it."""

import pytest

from kabal_protocol import Game
from kabal_protocol.deals import commitment_to, deal
from kabal_protocol.tips import finishing_moves
from kabal_protocol.verify import SavedRace, verify_race
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all, reason_for

REFUSED = "upgrade_for_draw_one"


async def test_a_race_is_judged_shown_and_verified_under_it(server, start_race):
    ada, bo = await start_race(server, deck=OPEN_DECK, draw=1)
    await play_all(ada, ["d"] * 25)  # More than three passes, had each turned three cards.
    await bo.play("d")
    assert (len(ada.view.stock), len(bo.view.waste)) == (24, 1)
    assert len(bo.view.seen) == 7 + 1, "no card comes before it is turned"
    for player in (ada, bo):
        await player.give_up()
    await ada.wait_for_results()
    saved = server.json(f"/api/races/{ada.race_id}")
    assert SavedRace(**saved).rules.draw == 1
    verify_race(SavedRace(**saved))

    assert "Draw one card at a time." in str(server.fetch(f"/ghost/{ada.race_id}/0"))
    await bo.race_ghost(ada.race_id, 0)
    assert bo.view.draw == 1
    await bo.practise(deck=OPEN_DECK, draw=1)
    assert bo.view.draw == 1


def test_a_replay_that_names_no_draw_is_of_draw_three():
    seed = next(seed for seed in map(str, range(99)) if deal(seed)[28][0] == "A")
    record = ["d", f"{deal(seed)[28]}>F"]
    result = {"name": "Ada", "place": 1, "won": False, "cards": 1, "time_ms": 9}
    saved = {"seed": seed, "commitment": commitment_to(seed), "deck": deal(seed)}
    saved["results"] = [result | {"record": record, "times_ms": [8, 9]}]
    verify_race(SavedRace(**saved, rules={"draw": 1}))
    with pytest.raises(ValueError, match=r"move 2.* is illegal"):
        verify_race(SavedRace(**saved, rules={"undo": True}))


@pytest.mark.parametrize("draw", [2, "1", True, 1.0, None])
async def test_any_other_draw_is_refused_with_the_cause(server, dial, arrive, draw):
    wire, ada = await dial(server, name="Bo", features=["draw_one"]), await arrive(server)
    refusals = (
        await wire.ask("create_room", rules={"draw": draw}),
        await wire.ask("race_rival", draw=draw),
    )
    for refusal in refusals:
        assert refusal["detail"].endswith("draw: Input should be 1 or 3")
    for call in (ada.practise(draw=draw), ada.api.create_challenge(draw=draw)):
        assert await reason_for(call) == "bad_message"
    with pytest.raises(ValueError, match="1 or 3"):
        Game(OPEN_DECK, draw=draw)


async def test_whoever_opens_a_groups_room_chooses_its_draw(server, arrive):
    ada = await arrive(server, "Ada")
    group = (await ada.api.create_group("Sofa")).id
    await ada.join(code := await ada.api.race_now(group, draw=1))
    assert await ada.api.race_now(group, draw=3) == code
    assert ada.room.rules.draw == 1


async def test_a_new_players_rival_is_a_bot_that_plays_it(server, arrive):
    ada = await arrive(server)
    await ada.race_rival(draw=1)
    await ada.give_up()
    await ada.wait_for_results()
    race = await ada.api.race(ada.race_id)
    assert (race.rules.draw, len(race.results)) == (1, 2)
    verify_race(race)


async def test_a_client_without_it_keeps_its_try(server, dial, arrive):
    ada = await arrive(server)
    challenge = await ada.api.create_challenge(draw=1, difficulty="any")
    old = await dial(server, name="Old")
    assert (await old.ask("play_challenge", challenge=challenge.id))["reason"] == REFUSED
    upgraded = await arrive(server, token=old.welcome["token"])
    assert (await upgraded.api.challenge(challenge.id)).own == "none"
    await upgraded.play_challenge(challenge.id)
    assert upgraded.view.draw == 1
    assert (await old.ask("play_challenge", challenge=challenge.id))["reason"] == REFUSED
    await upgraded.play("d")


async def test_a_client_without_it_plays_its_race_out_and_cannot_reset_the_draw(
    server, dial, arrive
):
    ada, old = await arrive(server), await dial(server, name="Old")
    await old.ask("join", code=await ada.create_room(deck=OPEN_DECK))
    await ada.start()
    await ada.wait_for_deal()
    await ada.configure(draw=1)
    await ada.hand_over(old.welcome["player"])
    assert (await old.ask("configure", rules={"time_limit": 60}))["reason"] == REFUSED
    assert (await old.move(1, "d"))["type"] == "ack"
    await old.ask("give_up", race=ada.race_id)
    await ada.give_up()
    assert (await old.next("left"))["reason"] == REFUSED
    assert ada.room.rules.draw == 1


async def test_a_client_without_it_has_no_seat_in_a_race_that_brings_the_rule(server, dial, arrive):
    ada, old = await arrive(server), await dial(server, name="Old")
    await ada.join((await old.ask("create_room"))["code"], watch=True)
    assert (await old.ask("start_match", races=1, party=True))["reason"] == REFUSED
    await ada.join(ada.room.code, watch=False)
    await old.ask("hand_over", player=ada.id)
    await ada.start_match(1, party=True)
    assert (await old.next("left"))["reason"] == REFUSED
    await ada.wait_for_deal()
    await ada.give_up()
    assert [result.player for result in await ada.wait_for_results()] == [ada.id]


async def test_the_longest_finish_is_not_slowed_by_the_usual_burst(run_site, dial):
    # With hardly any refill, a socket that is slowed at all is closed.
    limits = {"rate_limits": True, "messages_per_second": 1, "flood_seconds": 0.001}
    wire = await dial(await run_site(**limits), name="Ada", features=["draw_one"])
    await wire.ask(
        "practise", rules={"draw": 1}, deal={"source": "deck", "text": " ".join(OPEN_DECK)}
    )
    game = Game(OPEN_DECK, OPEN_LINE[:28] + ["d"] * 250, draw=1)
    for move in finishing_moves(game):
        game.play(move)
    moves = ["d"] * 50 + [*map(str, game.record)]
    assert len(moves) >= 376
    race = wire.race["id"]
    for number, move in enumerate(moves, start=1):
        await wire.send("move", race=race, number=number, move=move)
    await wire.next("ack", where=lambda ack: ack["number"] == len(moves))
