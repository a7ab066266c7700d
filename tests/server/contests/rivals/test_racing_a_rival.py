"""A rival from the tap to the statistics, on real nodes."""

from kabal_protocol import Game, deal
from kabal_server.play import keys as play_keys
from kabal_server.players import keys as players_keys
from kabal_server.players.keys import UPKEEP
from kabal_server.profiles.erasing import Upkeep
from tests.support.decks import secret_seed, winning_line
from tests.support.playing import play_all, reason_for
from tests.support.recorded_wins import SEEDS, record_wins, stock
from tests.support.servers import eventually
from tests.support.wire import cards_in


async def test_a_newcomer_gets_a_bot_and_the_win_counts_in_statistics_alone(server, arrive):
    stock(server, SEEDS[0])
    ada = await arrive(server)
    await ada.race_rival()
    race = ada.room.race
    assert (race.rival, [seat.kind for seat in race.seats]) == (True, ["person", "bot"])
    await play_all(ada, winning_line(SEEDS[0]))
    won, _ = await ada.wait_for_results()
    assert await reason_for(ada.rematch()) == await reason_for(ada.start()) == "room_private"

    await eventually(lambda: server.json(f"/api/players/{ada.id}/stats")["played"])
    stats = await ada.api.player_stats(ada.id)
    assert (stats.kinds["rival"].won, stats.first_places, stats.best_ms) == (1, 1, won.time_ms)
    assert (await ada.api.race(race.id)).rival
    assert (await ada.api.player_races(ada.id)).races[0].rival
    for board in ("wins", "fastest", "rating"):
        assert (await ada.api.board(board)).own is None


async def test_a_ghost_brings_a_new_deal_of_which_only_the_turned_cards_are_sent(
    start_server, arrive, dial
):
    node = start_server()
    ada, bo = await arrive(node, "Ada"), await arrive(node, "Bo")
    await record_wins(node, ada, SEEDS[:1])
    left, new = await record_wins(node, bo, SEEDS[1:3])
    await ada.race_ghost(left.id, 0)  # Left unfinished, and so in no log.

    await bo.api.offer_runs(False)
    assert await reason_for(bo.api.offer_runs("yes")) == "bad_message"
    assert await bo.api.offers_runs() is (await bo.api.my_data()).offer_runs is False
    stock(node, SEEDS[3])
    await ada.race_rival()
    assert secret_seed(node, ada.room.code) == SEEDS[3]
    await bo.api.offer_runs(True)

    wire = await dial(node, token=ada.token, features=["unique_ids"])
    await wire.send("race_rival", id=900)
    await wire.send("race_rival", id=900)
    code, again = [(await wire.next("done"))["code"] for _ in range(2)]
    assert (again, secret_seed(node, code)) == (code, SEEDS[2])
    assert [(s["kind"], s["name"]) for s in wire.race["seats"][1:]] == [("ghost", "Bo")]
    await wire.move(1, "d")
    assert (await wire.ask("see_table", race=wire.race["id"], seat=1))["reason"] == "tables_hidden"
    assert cards_in(wire.frames) == {card for _, card in Game(deal(SEEDS[2]), ["d"]).cards_seen()}
    assert new.id not in repr(wire.frames)
    assert SEEDS[2] not in repr(wire.frames)

    await ada.join(code)
    await ada.wait_for_deal()
    await play_all(ada, ["u", *winning_line(SEEDS[2])])
    won, ghost = await ada.wait_for_results()
    assert (ghost.kind, ghost.time_ms) == ("ghost", new.racers[0].time_ms)
    await eventually(lambda: node.json(f"/api/players/{ada.id}/stats")["best_ms"] == won.time_ms)


async def test_a_deal_that_was_jumped_into_is_played_while_its_race_runs(start_server, arrive):
    node = start_server()
    ada, bo = await arrive(node, "Ada"), await arrive(node, "Bo")
    await record_wins(node, ada, SEEDS[:1])
    await record_wins(node, bo, SEEDS[1:2])
    code = await bo.create_room(seed=SEEDS[1])
    await bo.start()
    await ada.join(code)
    await ada.take_seat()
    await ada.wait_for_deal()
    stock(node, SEEDS[2])
    await ada.race_rival()
    assert secret_seed(node, ada.room.code) == SEEDS[2]


async def test_what_a_guest_has_played_goes_when_they_expire_and_passes_on_when_they_merge(site):
    people = kept, merged, guest = await site.people("Ada", "Ada's phone", "Guest")
    node = site.node
    await node.play.played.add((person.id, f"deal of {person.id}") for person in people)
    await node.admin.moderation.merge("test", kept.id, merged.id)
    await node.store.call_each([("DEL", players_keys.player(guest.id)), ("DEL", UPKEEP)])
    await Upkeep(node).run()
    left = await node.store.for_each("EXISTS", [play_keys.played(person.id) for person in people])
    assert left == [1, 0, 0]
    assert await node.play.played.among(kept.id, [f"deal of {merged.id}"])
