"""Rooms through real servers, with their players on different nodes."""

import asyncio

import pytest

from kabal_client import connect
from kabal_protocol import Game
from kabal_protocol.verify import verify_race
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all, reason_for
from tests.support.servers import Kabal, Redis, eventually


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nodes")
    redis = Redis(folder).start()
    pair = [Kabal(folder / name, redis_url=redis.url, stand_in_seconds=0.2) for name in "ab"]
    try:
        yield [node.start() for node in pair]
    finally:
        for node in pair:
            node.stop()
        redis.kill()
    for node in pair:
        node.assert_no_faults()


@pytest.fixture
def gather_in_room(nodes, arrive):
    async def gather_in_room(count, **room):
        players = [await arrive(nodes[number % 2]) for number in range(count)]
        code = await players[0].create_room(**room)
        await asyncio.gather(*(guest.join(code) for guest in players[1:]))
        return players

    return gather_in_room


async def test_a_code_is_read_in_any_case_and_as_a_link(server, arrive):
    host, guest = await arrive(server), await arrive(server)
    code = await host.create_room()
    for typed in (code.lower(), f" {code[:3]} {code[3:]} ", f"{host.link}/?from=chat"):
        await guest.join(typed)
        assert guest.room.code == code
    for wrong in ("", "XXXXXX", "{s1}", code + "X"):
        assert await reason_for(guest.join(wrong)) == "no_such_room"
    assert guest.room.code == code
    assert server.json(f"/api/rooms/{code}")["room"]["racers"] == 2
    assert server.json("/api/rooms/XXXXXX") == {"room": None}


async def test_nothing_is_dealt_until_the_host_says_so(gather_in_room):
    host, guest = await gather_in_room(2, deck=OPEN_DECK)
    assert await reason_for(guest.start()) == "not_host"
    assert await reason_for(guest.play("d")) == "no_race"
    assert (guest.room.race, guest.view) == (None, None)
    await host.start()
    await guest.wait_for_deal()
    assert await reason_for(host.start()) == "race_running"


async def test_the_last_seat_goes_to_exactly_one(nodes, gather_in_room, arrive):
    host, *_ = await gather_in_room(99)
    late = [await arrive(nodes[number % 2]) for number in range(6)]
    outcomes = await asyncio.gather(*(p.join(host.room.code) for p in late), return_exceptions=True)
    assert sorted(getattr(outcome, "reason", "in") for outcome in outcomes) == [
        *("in", *["room_full"] * 5)
    ]


async def test_a_large_room_gets_far_fewer_pictures_than_it_has_changes(start_server, arrive, dial):
    server = start_server(progress_hz=0.01)
    watcher = await dial(server, name="TV")
    code = (await watcher.ask("create_room"))["code"]
    for _ in range(40):
        await (await arrive(server)).join(code)
    await watcher.ask("ping")
    assert len(watcher.last("room")["members"]) == 41
    assert sum(frame["type"] == "room" for frame in watcher.frames) < 16


async def test_a_rematch_starts_once_when_all_ask_at_once(gather_in_room):
    players = await gather_in_room(6, deck=OPEN_DECK, difficulty="any")
    await players[0].start()
    races = []
    for _ in range(4):
        await asyncio.gather(*(player.wait_for_deal() for player in players))
        (race,) = {player.race_id for player in players}
        races.append(race)
        await asyncio.gather(*(player.give_up() for player in players))
        await asyncio.gather(*(player.wait_for_results() for player in players))
        points = [member.points for member in players[0].room.members]
        assert points == [len(races)] * 6
        await asyncio.gather(*(player.rematch() for player in players))
    assert len(set(races)) == 4


@pytest.mark.slow
async def test_a_rematch_does_not_wait_for_someone_who_has_gone(nodes, arrive):
    host = await arrive(nodes[0])
    async with connect(nodes[1].url, name="Gone") as guest:
        await guest.join(await host.create_room(difficulty="any", time_limit=1))
        await host.start()
        await host.wait_for_results()
        await host.rematch()
        assert host.room.race.results
    await host.wait_for_deal()
    assert [seat.name for seat in host.room.race.seats] == [host.name]


async def test_results_are_still_there_after_the_host_forces_a_rematch(gather_in_room):
    host, guest = await gather_in_room(2, deck=OPEN_DECK, difficulty="any")
    await host.start()
    await guest.wait_for_deal()
    await guest.play("AC>F")
    await guest.give_up()
    await host.give_up()
    await host.wait_for_results()
    await host.start()
    await guest.wait_until(lambda: guest.room.race.id != guest.race_id)
    assert [result.cards for result in await guest.wait_for_results()] == [1, 0]


async def test_a_new_device_takes_the_seat_and_the_old_one_is_told(nodes, gather_in_room, arrive):
    phone, _ = await gather_in_room(2, deck=OPEN_DECK)
    await phone.start()
    await phone.wait_for_deal()
    await phone.play("AC>F")

    laptop = await arrive(nodes[1], token=phone.token)
    await laptop.wait_for_deal()
    assert await reason_for(phone.play("d")) == "seat_taken"
    await laptop.play("AD>F")
    assert laptop.moves == ["AC>F", "AD>F"]


async def test_another_stands_in_for_a_host_who_is_away(nodes, arrive):
    guest = await arrive(nodes[1])
    async with connect(nodes[0].url, name="Host") as host:
        await guest.join(await host.create_room())
    await guest.wait_until(lambda: guest.room.host == guest.id)
    await arrive(nodes[0], token=host.token)
    await guest.wait_until(lambda: guest.room.host == host.id)


async def test_a_removed_player_is_told(gather_in_room):
    host, guest = await gather_in_room(2)
    await host.remove(guest.id)
    assert await reason_for(guest.wait_for_deal()) == "removed"


async def test_a_late_arrival_on_another_node_sees_progress_and_may_race(nodes, start_race, arrive):
    (host,) = await start_race(nodes[0], 1, deck=OPEN_DECK)
    await play_all(host, OPEN_LINE[:4])
    late = await arrive(nodes[1])
    await late.join(host.room.code)
    await late.wait_until(lambda: late.standings.get(0, [0, 0])[1] == 4)
    assert await reason_for(late.play("d")) == "no_seat"

    await late.take_seat()
    await play_all(late, OPEN_LINE)
    await host.wait_until(lambda: host.standings.get(1, [0, 0])[1] == 52)
    await host.give_up()
    assert [(r.place, r.late) for r in await late.wait_for_results()] == [(1, True), (2, False)]


async def test_a_reaction_reaches_every_node(gather_in_room):
    host, guest = await gather_in_room(2)
    heard = guest.events()
    await host.react("🐢")
    reaction = await anext(event async for event in heard if event.type == "reaction")
    assert (reaction.player, reaction.emoji) == (host.id, "🐢")
    assert await reason_for(host.react("free chat")) == "bad_message"


async def test_a_head_start_holds_back_the_others_cards(gather_in_room):
    host, child = await gather_in_room(2, deck=OPEN_DECK)
    await host.give_help(child.id, hints=True, head_start=300)
    await host.start()
    await child.wait_for_deal()
    assert (await child.hint()).move.endswith(">F")
    assert await reason_for(host.play("d")) == "not_started"
    assert await reason_for(host.hint()) == "hints_off"
    assert host.view is None


async def test_a_bot_is_labelled_moves_on_every_node_and_leaves_a_true_record(gather_in_room):
    host, guest = await gather_in_room(2, deck=OPEN_DECK)
    await host.add_bot("expert")
    await host.start()
    await guest.wait_until(lambda: 2 in guest.standings and guest.standings[2].moves)
    assert guest.standings[2].cards_up < 52
    await host.give_up()
    so_far = await host.see_table(2)
    assert 0 < len(so_far.record) < 52
    await guest.give_up()

    bot = (await guest.wait_for_results())[0]
    assert (bot.kind, bot.won) == ("bot", True)
    verify_race(await guest.api.race(guest.race_id))


async def test_a_ghost_runs_again_on_the_same_deal_unranked(server, start_race, arrive):
    (runner,) = await start_race(server, 1, deck=OPEN_DECK)
    await play_all(runner, OPEN_LINE)
    (ran,) = await runner.wait_for_results()

    friend = await arrive(server)
    await friend.race_ghost(runner.race_id, 0)
    assert friend.room.race.unranked == "ghost"
    assert friend.view.faces == Game(OPEN_DECK).faces
    assert await reason_for(runner.join(friend.room.code)) == "room_private"
    await friend.give_up()
    ghost = (await friend.wait_for_results())[0]
    assert (ghost.kind, ghost.name, ghost.time_ms) == ("ghost", runner.name, ran.time_ms)
    assert await reason_for(friend.race_ghost(runner.race_id, 1)) == "no_seat"


async def test_a_room_that_all_have_left_leaves_only_its_race_behind(nodes, gather_in_room):
    players = await gather_in_room(2, deck=OPEN_DECK)
    await players[0].start()
    await players[0].play("d")
    code, race = players[0].room.code, players[0].room.race.id
    for player in players:
        await player.leave()
    with nodes[0].redis() as store:
        await eventually(lambda: not store.keys(f"*{code}*"))
        assert [key.split(b":")[2] for key in store.keys(f"*{race}*")] == [b"race"]


async def test_what_nobody_uses_expires_and_what_was_played_stays(start_server, start_race, arrive):
    server = start_server(idle_room_seconds=2, unused_guest_seconds=3, erase_seconds=1)
    idler = await arrive(server)
    await idler.create_room()
    (racer,) = await start_race(server, 1, deck=OPEN_DECK)
    with server.redis() as store:

        def keys_of(name):
            return store.keys(f"kabal:*{name}")

        await racer.play("d")
        await racer.give_up()
        await racer.wait_for_results()
        await eventually(lambda: not keys_of("room:*") + keys_of(f"player:{idler.id}"))
        assert keys_of(f"player:{racer.id}")
        assert store.ttl(*keys_of(f"race:{racer.race_id}")) == -1

        await racer.practise(deck=OPEN_DECK)
        await racer.give_up()
        await racer.wait_for_results()
        assert store.ttl(*keys_of(f"race:{racer.race_id}")) > 0
