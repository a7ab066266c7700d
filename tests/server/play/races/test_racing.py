"""Whole races through a real server."""

import asyncio
import hashlib

import pytest

from kabal_client import Refused
from kabal_protocol import deal
from tests.support.decks import OPEN_DECK, OPEN_LINE, secret_seed, winning_line
from tests.support.playing import play_all, reason_for


@pytest.mark.slow
async def test_four_racers_get_the_same_right_places_and_see_each_other_live(server, start_race):
    racers = await start_race(server, 4, deck=OPEN_DECK, time_limit=8)
    first, second, quitter, slow = racers

    await play_all(slow, OPEN_LINE[:5])
    await play_all(quitter, OPEN_LINE[:9])
    await play_all(second, OPEN_LINE[:20])
    await play_all(first, OPEN_LINE[:3])
    for racer in racers:
        await racer.wait_until(
            lambda r=racer: [s.cards_up for _, s in sorted(r.standings.items())] == [3, 20, 9, 5]
        )
    await quitter.give_up()
    await play_all(first, OPEN_LINE[3:])
    for move in OPEN_LINE[20:]:
        await second.play(move)

    results, *others = [await racer.wait_for_results() for racer in racers]
    assert others == [results] * 3
    assert [(r.name, r.place, r.won, r.cards, r.moves) for r in results] == [
        (first.name, 1, True, 52, 60),
        (second.name, 2, True, 52, 60),
        (quitter.name, 3, False, 9, 9),
        (slow.name, 4, False, 5, 5),
    ]


async def test_a_ranked_race_opens_its_seed_at_the_end_and_not_before(server, start_race):
    host, guest = await start_race(server)
    race = host.room.race
    assert race.unranked is None
    assert race.rules.difficulty in ("easy", "medium")
    line = winning_line(secret_seed(server, host.room.code))

    await play_all(host, line)
    assert server.fetch(f"/api/races/{race.id}")[0] == 404
    await guest.give_up()
    await host.wait_for_results()

    ended = server.json(f"/api/races/{race.id}")
    assert len(bytes.fromhex(ended["seed"])) == 16
    assert hashlib.sha256(ended["seed"].encode()).hexdigest() == race.commitment
    assert ended["deck"] == deal(ended["seed"])
    winner, last = ended["results"]
    assert (winner["record"], winner["time_ms"]) == (line, winner["times_ms"][-1])
    assert (last["place"], last["time_ms"], last["record"]) == (None, None, [])


async def test_a_pasted_deck_is_unranked_and_committed_to_by_its_line(server, start_race):
    (host,) = await start_race(server, 1, deck=",\n".join(OPEN_DECK).lower())
    assert host.room.race.unranked == "pasted_deck"
    assert host.room.race.commitment == hashlib.sha256(" ".join(OPEN_DECK).encode()).hexdigest()


async def test_a_bad_deck_is_refused_with_the_place_and_the_cause(server, arrive):
    host = await arrive(server)
    with pytest.raises(Refused, match=r"bad_deck: card 52: AC appears twice; .. is missing"):
        await host.create_room(deck=[*OPEN_DECK[:-1], "AC"])


async def test_sending_a_card_up_and_down_again_earns_nothing(server, start_race):
    host, guest = await start_race(server, deck=OPEN_DECK)
    await play_all(host, OPEN_LINE[:5])
    for move in OPEN_LINE[:5]:
        await guest.play(move)
    await play_all(host, ["2C>5", "2C>F"] * 50)
    for racer in (host, guest):
        await racer.give_up()

    results = await host.wait_for_results()
    ended = await host.api.race(host.race_id)
    assert [(r.name, r.cards) for r in results] == [(host.name, 5), (guest.name, 5)]
    assert results[0].time_ms == ended.results[0].times_ms[4]


async def test_a_move_during_the_countdown_is_refused_as_early(start_server, arrive):
    server = start_server(countdown_seconds=600)
    early = await arrive(server)
    await early.create_room(deck=OPEN_DECK)
    await early.start()
    assert await reason_for(early.play("d")) == "not_started"
    assert await reason_for(early.give_up()) == "not_started"
    assert early.view is None


async def test_a_move_after_the_deadline_is_refused_as_late(server, start_race):
    (late,) = await start_race(server, 1, deck=OPEN_DECK, time_limit=1)
    await late.wait_for_results()
    assert await reason_for(late.play("d")) == "race_over"
    assert await reason_for(late.play("KS>F")) == "race_over"
    assert late.moves == []


async def test_drawing_into_the_deadline_stores_just_what_was_acknowledged(server, start_race):
    (racer,) = await start_race(server, 1, deck=OPEN_DECK, time_limit=1)
    with pytest.raises(Refused, match=r"race_over|too_many_moves"):
        while True:
            await racer.play("d")
    await racer.wait_for_results()
    (result,) = (await racer.api.race(racer.race_id)).results
    assert result.record == racer.moves
    assert all(time_ms < 1000 for time_ms in result.times_ms)


async def test_a_refused_move_drops_those_behind_it_and_play_goes_on(server, start_race):
    (racer,) = await start_race(server, 1, deck=OPEN_DECK)
    outcomes = await asyncio.gather(
        *(racer.play(move) for move in ("d", "AD>1", "d", "d")), return_exceptions=True
    )
    assert outcomes[0] is None
    assert {outcome.reason for outcome in outcomes[1:]} == {"needs_other_colour_one_higher"}
    await racer.play("ac > f")
    assert racer.moves == racer.view.record == ["d", "AC>F"]


async def test_undo_and_restart_stay_in_the_record(server, start_race):
    (racer,) = await start_race(server, 1, deck=OPEN_DECK)
    await play_all(racer, ["AC>F", "AD>F", "u", "d", "r"])
    assert racer.view.cards_up == 0
    await racer.give_up()
    (result,) = await racer.wait_for_results()
    assert (result.cards, result.moves, result.undos, result.restarts) == (2, 5, 1, 1)


async def test_a_room_without_undo_still_allows_restart(server, start_race):
    (racer,) = await start_race(server, 1, deck=OPEN_DECK, undo=False)
    await racer.play("d")
    assert await reason_for(racer.play("u")) == "undo_off"
    await racer.play("r")


async def test_a_finished_racer_cannot_move_or_give_up(server, start_race):
    winner, quitter, _ = await start_race(server, 3, deck=OPEN_DECK)
    await play_all(winner, OPEN_LINE)
    await quitter.give_up()
    assert await reason_for(winner.play("KS>1")) == "already_finished"
    assert await reason_for(winner.give_up()) == "already_finished"
    assert await reason_for(quitter.play("d")) == "already_finished"


async def test_a_move_sent_twice_is_played_once(server, dial):
    wire = await dial(server, name="Ada")
    await wire.ask("practise", deal={"source": "deck", "text": " ".join(OPEN_DECK)})
    first, again = await wire.move(1, "d"), await wire.move(1, "d")
    assert first["type"] == again["type"] == "ack"
    assert all(card in again["cards"] for card in first["cards"])
    assert (await wire.move(1, "AC>F"))["reason"] == "out_of_turn"
    assert (await wire.next("table"))["moves"] == ["d"]
