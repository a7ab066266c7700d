"""The SDK and the terminal play on with a server that is newer than they are."""

import aiohttp
import pytest

from kabal_client import Reason, RoomState, Rules, Standing
from kabal_protocol.reasons import PASSING
from kabal_protocol.wire.frames import BadMessage, read_request
from kabal_protocol.wire.lenient import read_leniently
from tests.client.newer_server import newer_server
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all, reason_for
from tests.support.servers import eventually
from tests.support.typist import at_terminal


@pytest.fixture
async def newer(server, exits):
    return await exits.enter_async_context(newer_server(server))


async def test_the_sdk_races_and_sends_new_values_back_as_they_came(newer, arrive):
    host, guest = await arrive(newer), await arrive(newer)
    await guest.join(await host.create_room(difficulty="hard"))
    await host.configure(deck=OPEN_DECK, time_limit=300)
    await host.add_bot("beginner")
    await host.start()
    await host.wait_for_deal()
    room = host.room
    assert isinstance(room, RoomState)
    assert (room.kind, room.race.unranked) == ("new_race", "new_pasted_deck")
    assert (room.rules.difficulty, room.rules.time_limit) == ("new_hard", 300)
    assert (room.members[2].level, host.reach) == ("new_beginner", "new_computer")

    assert await reason_for(host.play("AC>1")) == "new_already_there"
    await play_all(host, OPEN_LINE[:10])
    await guest.wait_until(lambda: guest.standings.get(0, [0, 0])[1] == 10)
    assert type(guest.standings[0]) is Standing
    await newer.cut()
    await play_all(host, OPEN_LINE[10:])
    await guest.give_up()
    winner, *_ = await guest.wait_for_results()
    assert (winner.player, winner.won, winner.kind) == (host.id, True, "new_person")
    assert {sent["role"] for sent in newer.heard if sent.get("reconnect")} == {"new_racer"}
    race = await guest.api.race(guest.race_id)
    assert (race.format, race.results[0].finish) == (101, "new_won")
    assert (await guest.api.review(race.id, 0)).deal == "new_winnable"


async def test_the_sdk_reads_every_kind_of_reply(newer, arrive):
    player = await arrive(newer)
    api = player.api
    await player.play_daily()
    assert (await api.daily()).attempt.state == "new_running"
    await player.give_up()
    await eventually(lambda: player.room.race.results)
    assert (await api.calendar()).days[-1].attempt.state in ("new_running", "new_ended")
    board = await api.board("wins", period="week")
    assert (board.board, board.period) == ("new_wins", "new_week")

    async def past():
        return (await api.player(player.id)).past.races

    assert (await eventually(past))[0].kind == "new_daily"
    assert (await api.my_data()).races[0].results[0].finish == "new_gave_up"
    assert (await api.create_group("Sofa")).reach == "new_computer"
    assert await reason_for(api.race("none")) == "new_no_such_race"


async def test_the_terminal_shows_every_screen(newer, arrive):
    ada, bo = await arrive(newer, "Ada"), await arrive(newer, "Bo")
    async with at_terminal(ada, newer, (120, 40)) as terminal:
        terminal.type("l")
        await terminal.see("new wins")
        terminal.type("\x1b")
        await terminal.see("Race friends")
        terminal.type("d")
        await terminal.see("Play today")

        await bo.join(await ada.create_room(deck=OPEN_DECK))
        await ada.give_help(ada.id, hints=True)
        await ada.add_bot("beginner")
        await terminal.see("new beginner")
        terminal.type("\n")
        await ada.wait_for_deal()
        await terminal.see("Friendly")
        terminal.type("h")
        await terminal.see("Ace of")
        terminal.type("1f")
        await ada.wait_until(lambda: ada.moves == ["AC>F"])
        await ada.give_up()
        await terminal.see("new gave up")
        await bo.wait_for_deal()
        await play_all(bo, OPEN_LINE)
        await terminal.see("Bo wins")


@pytest.mark.parametrize(
    ("reason", "code"), [*((reason, 4400) for reason in PASSING), ("new_reason", 1013)]
)
async def test_a_refusal_that_passes_is_tried_again_whatever_the_code(newer, arrive, reason, code):
    player = await arrive(newer)
    refusals = [[{"type": "refused", "id": None, "reason": reason}, code]]
    newer.answer = lambda message: refusals.pop() if refusals else None
    await newer.cut()
    await player.create_room()
    assert not refusals


async def test_a_close_code_counts_though_the_server_is_gone_at_once(newer, arrive, monkeypatch):
    close = aiohttp.ClientWebSocketResponse.close

    async def answer_late(socket):
        if socket.close_code == 1013:
            await eventually(lambda: socket.get_extra_info("socket") is None)
        return await close(socket)

    monkeypatch.setattr(aiohttp.ClientWebSocketResponse, "close", answer_late)
    player = await arrive(newer)
    refusals = [[{"type": "refused", "id": None, "reason": "new_reason"}, 1013]]
    newer.answer = lambda message: refusals.pop() if refusals else None
    newer.waits_for_close = False
    await newer.cut()
    await player.create_room()
    assert not refusals


async def test_any_other_refusal_of_a_socket_is_final(newer, arrive):
    player = await arrive(newer)
    newer.answer = lambda message: [{"type": "refused", "id": None, "reason": "banned"}, 4400]
    await newer.cut()
    assert await reason_for(player.create_room()) == Reason.BANNED


async def test_a_rejoin_that_meets_a_passing_refusal_keeps_the_room_and_uses_no_id_twice(
    newer, arrive
):
    player = await arrive(newer)
    await player.practise(deck=OPEN_DECK)

    def refuse_the_first_rejoin(message):
        if message["type"] == "join" and [m["type"] for m in newer.heard].count("join") == 1:
            return [{"type": "refused", "id": message["id"], "reason": "store_away"}]
        return None

    newer.answer = refuse_the_first_rejoin
    await newer.cut()
    await player.play("AC>F")
    ids = [message["id"] for message in newer.heard if "id" in message]
    assert len(set(ids)) == len(ids) == 3
    features = {tuple(m["features"]) for m in newer.heard if m["type"] == "hello"}
    assert features == {("unique_ids", "room_changes", "pause", "draw_one")}


@pytest.mark.parametrize("rules", [{"difficulty": "new_easy"}, {"time_limit": 7201}])
def test_what_a_client_reads_leniently_a_server_still_refuses(rules):
    assert read_leniently(Rules, rules).model_dump() == Rules().model_dump() | rules
    with pytest.raises(BadMessage, match=next(iter(rules))):
        read_request({"type": "create_room", "id": 1, "rules": rules})
