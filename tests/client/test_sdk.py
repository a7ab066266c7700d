import asyncio

import pytest

from kabal_client import Api, connect
from kabal_client.servers import session_for
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all, reason_for
from tests.support.proxy import Proxy
from tests.support.servers import free_port


@pytest.fixture
def proxy(server):
    with Proxy(server.port, delay=0.01) as running:
        yield running


async def test_moves_played_across_cut_connections_are_each_stored_once(proxy, start_race):
    (racer,) = await start_race(proxy, 1, deck=OPEN_DECK)
    for start in range(0, 60, 10):
        stored = [racer.queue(move) for move in OPEN_LINE[start : start + 10]]
        await stored[0]
        proxy.cut()
        await asyncio.gather(*stored)
    await racer.wait_for_results()
    assert (await racer.api.race(racer.race_id)).results[0].record == OPEN_LINE


async def test_moves_and_requests_wait_while_offline_and_keep_their_order(proxy, start_race):
    (racer,) = await start_race(proxy, 1, deck=OPEN_DECK)
    proxy.cut(stay_down=True)
    await racer.wait_until(lambda: not racer.is_online)
    waiting = asyncio.gather(racer.queue("AC>F"), racer.queue("d"), racer.give_up())
    assert (racer.view.cards_up, racer.moves) == (1, [])
    proxy.mend()
    await waiting
    assert [(r.cards, r.moves) for r in await racer.wait_for_results()] == [(1, 2)]


async def test_an_older_device_that_reconnects_does_not_take_the_seat_back(
    server, proxy, start_race, arrive
):
    (phone,) = await start_race(proxy, 1, deck=OPEN_DECK)
    proxy.cut(stay_down=True)
    unsent = phone.queue("d")
    laptop = await arrive(server, token=phone.token)
    proxy.mend()
    assert await reason_for(unsent) == "seat_taken"
    await laptop.play("AC>F")
    assert laptop.moves == ["AC>F"]


async def test_a_token_resumes_the_player_and_the_seat(server, arrive):
    async with connect(server.url, name="Ada") as before:
        await before.practise(deck=OPEN_DECK)
        await play_all(before, OPEN_LINE[:30])
    after = await arrive(server, token=before.token)
    await after.wait_for_deal()
    assert (after.name, after.race_id, after.moves) == ("Ada", before.race_id, OPEN_LINE[:30])
    assert after.legal_moves() == before.legal_moves() != []
    with pytest.raises(ConnectionError, match="closed"):
        await before.play("d")


async def test_an_unreachable_server_fails_at_once_and_a_lost_one_after_its_patience(proxy, arrive):
    with pytest.raises(ConnectionError, match="cannot reach Kabal"):
        async with connect(f"127.0.0.1:{free_port()}", name="Ada"):
            pass
    player = await arrive(proxy, patience=0.1)
    proxy.cut(stay_down=True)
    with pytest.raises(ConnectionError, match="lost Kabal"):
        await player.create_room()


async def test_a_call_that_gets_no_answer_is_a_connection_error(proxy):
    proxy.stall()
    async with session_for(proxy.url, seconds=0.05) as http:
        with pytest.raises(ConnectionError, match=f"{proxy.url}: no answer"):
            await Api(http, proxy.url).board("wins")


async def test_a_bad_token_or_name_is_refused_by_name(server, arrive):
    assert await reason_for(arrive(server, token="stale")) == "bad_token"
    assert await reason_for(arrive(server, "\u200b")) == "name_invisible"


async def test_a_move_after_refused_ones_is_never_taken_for_refused(server, start_race):
    (racer,) = await start_race(server, 1, deck=OPEN_DECK)
    heard = racer.events()
    for _ in range(100):
        assert await reason_for(racer.play("AC>1")) == "already_there"
        assert await reason_for(racer.play("AD>1")) == "needs_other_colour_one_higher"
        await racer.play("d")
    await racer.give_up()
    refusals = 0
    async for event in heard:
        refusals += event.type == "move_refused"
        if event.type == "room" and event.race.results:
            break
    assert (refusals, event.race.results[0].moves) == (200, 100)


async def test_a_race_that_ended_while_we_were_away_is_resumed_for_its_results(server, arrive):
    async with connect(server.url, name="Ada") as before:
        await before.practise(deck=OPEN_DECK)
        await before.give_up()
    assert [event async for event in before.events()] == []
    after = await arrive(server, token=before.token)
    await after.wait_for_deal()
    assert after.race_id == before.race_id
    await after.wait_for_results()
    await after.configure(deck=OPEN_DECK)
    dealt = asyncio.create_task(after.wait_for_deal())
    await after.start()
    await dealt
    assert after.race_id != before.race_id
