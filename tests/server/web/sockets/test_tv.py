"""A TV shows a room without being in it."""

import json

import pytest

from kabal_protocol.cards import CARDS
from kabal_protocol.wire.events import CloseCode
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all
from tests.support.servers import eventually


@pytest.fixture
def switch_on(dial):
    async def switch_on(server, code, **fields):
        tv = await dial(server)
        await tv.send("tv_hello", **{"version": 1, "code": code} | fields)
        tv.welcome = await tv.next("tv_welcome", "refused")
        return tv

    return switch_on


def texts_in(value):
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return {text for item in inner for text in texts_in(item)}
    return {value}


async def test_a_tv_follows_a_race_with_no_player_no_seat_and_no_card(server, arrive, switch_on):
    host = await arrive(server, "Ada")
    code = await host.create_room(deck=OPEN_DECK)
    with server.redis() as store:
        players = set(store.keys("kabal:player:*"))
        tv = await switch_on(server, code.lower())
        assert set(store.keys("kabal:player:*")) == players
    assert tv.welcome.keys() == {"type", "now", "address", "reach", "page"}

    await host.start()
    await host.wait_for_deal()
    await host.play(OPEN_LINE[0])
    await tv.next("progress", where=lambda frame: frame["standings"][0][1] == 1)
    await host.react("👏")
    await tv.next("reaction")
    await play_all(host, OPEN_LINE[1:])
    ended = await tv.next("room", where=lambda room: room["race"]["results"])

    assert [member["name"] for member in ended["members"]] == ["Ada"]
    assert [seat["name"] for seat in ended["race"]["seats"]] == ["Ada"]
    assert not texts_in(tv.frames) & {str(card) for card in CARDS}


async def test_a_tv_can_ask_for_nothing(server, start_race, switch_on):
    host, _ = await start_race(server, deck=OPEN_DECK)
    tv = await switch_on(server, host.room.code)
    await tv.send("see_table", id=1, race=host.room.race.id, seat=0)
    assert await tv.close_code() == 4400
    assert tv.last("refused")["reason"] == "out_of_turn"


async def test_a_tv_is_not_told_a_groups_id(server, arrive, switch_on):
    owner = await arrive(server, "Ada")
    group = await owner.api.create_group("Family")
    code = await owner.api.race_now(group.id)
    await owner.join(code)
    tv = await switch_on(server, code)
    await owner.add_bot()
    await tv.next("room", where=lambda room: len(room["members"]) == 2)
    assert owner.room.group == group.id
    assert group.id not in texts_in(tv.frames)


async def test_a_tv_cannot_open_a_game_alone_or_speak_another_version(server, arrive, switch_on):
    alone = await arrive(server)
    await alone.practise(deck=OPEN_DECK)
    assert (await switch_on(server, alone.room.code)).welcome["reason"] == "room_private"
    tv = await switch_on(server, alone.room.code, version=2)
    assert tv.welcome["reason"] == "unknown_version"


async def test_a_tv_is_never_host_and_keeps_no_room_open(server, arrive, switch_on):
    host = await arrive(server)
    code = await host.create_room()
    tv = await switch_on(server, code)
    await host.leave()
    assert await tv.close_code() == 1012
    assert (await switch_on(server, code)).welcome["reason"] == "no_such_room"


async def test_tvs_on_a_node_of_their_own(start_redis, start_server, arrive, switch_on):
    limits = {"rate_limits": "on", "guesses_per_address": 2, "max_tvs": 2}
    settings = {"redis_url": start_redis().url, "lease_seconds": 2, "heartbeat_seconds": 1}
    racers, screens = (start_server(**settings, **limits) for _ in range(2))
    host = await arrive(racers, "Ada")
    code = await host.create_room(deck=OPEN_DECK)

    async def admitted(server):
        tv = await switch_on(server, code)
        return tv.welcome["type"] == "tv_welcome" and tv

    # The room, its progress and its reactions reach a node that has no member of it.
    tv = await admitted(screens)
    await host.start()
    await host.wait_for_deal()
    await play_all(host, OPEN_LINE[:3])
    await tv.next("progress", where=lambda frame: frame["standings"][0][1] == 3)
    await host.react("🔥")
    await tv.next("reaction")

    # A node of 1.0.0 drops the list of TVs, and tells their nodes nothing.
    with racers.redis() as store:
        (key,) = store.keys(f"kabal:*:room:{code}")
        room = json.loads(store.hget(key, "room"))
        del room["tvs"]
        store.hset(key, "room", json.dumps(room))
    assert await tv.close_code() == 1012

    # The bound is the room's, and a place is freed by a close and by a node's death.
    first, _ = await admitted(screens), await admitted(screens)
    assert (await switch_on(racers, code)).welcome["reason"] == "too_many_tvs"
    await first.socket.close()
    await eventually(lambda: admitted(screens))
    screens.kill()
    tv = await eventually(lambda: admitted(racers))
    await tv.next("progress", where=lambda frame: frame["standings"][0][1] == 3)

    reasons = [(await switch_on(racers, guess)).welcome["reason"] for guess in ("33", "44", code)]
    assert reasons == ["no_such_room", "no_such_room", "too_many_guesses"]


async def test_a_tv_is_no_way_round_a_removal_or_a_lock(server, arrive, switch_on):
    host, guest = await arrive(server), await arrive(server)
    code = await host.create_room()
    await guest.join(code)
    await switch_on(server, code, tab="sofa")
    guests_tv = await switch_on(server, code, tab="bedroom", token=guest.token)

    async def refusal(**fields):
        return (await switch_on(server, code, **fields)).welcome.get("reason")

    await host.remove(guest.id)
    assert await guests_tv.close_code() == CloseCode.RECONNECT
    assert await refusal(token=guest.token) == "removed"
    await host.lock()
    assert await refusal(tab="bedroom", token=guest.token) == "removed"
    assert [await refusal(), await refusal(tab="new")] == ["room_locked"] * 2
    assert [await refusal(tab="sofa"), await refusal(token=host.token)] == [None, None]
