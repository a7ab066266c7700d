"""A client that asks gets a room's changes, and they always add up to the whole."""

import asyncio
import random
from contextlib import suppress
from dataclasses import replace

import msgpack
import pytest

from kabal_protocol.reasons import Refused
from kabal_protocol.wire.room_changes import RoomAssembler
from kabal_server.play.races.runs import Run
from kabal_server.play.rooms import lobby
from kabal_server.play.rooms.public_state import public_state_of
from kabal_server.play.rooms.timers import advance
from kabal_server.web.sockets.room_frames import RoomFrames
from tests.client.newer_server import newer_server
from tests.support.rooms import STAND_IN, STEPS, away, end, join, room_of

CHANGES = ["room_changes"]


def message_in(frame):
    return msgpack.unpackb(frame[{126: 4, 127: 10}.get(frame[1], 2) :])


def life_of_a_room(chance):
    room, now = replace(room_of("a", "b"), group="secret"), 10
    for _ in range(150):
        now += chance.choice([1, 1, 1, 1, 16_000, 700_000])
        player = chance.choice([room.acting_host, *"abcdefg"])
        with suppress(Refused):
            room = chance.choice(STEPS)(room, player, chance.choice("abcdefg"), now)
        room = advance(room, STAND_IN, now)
        if room.awaits_settling:
            room = end(room, *[Run()] * len(room.race.seats))
        yield room


@pytest.mark.parametrize("seed", range(20))
def test_changes_add_up_to_the_whole_however_many_are_taken_at_once(seed):
    chance, rooms, base = random.Random(seed), RoomAssembler(), None
    in_group, share_heard = seed % 2 == 0, chance.choice([1, 0.5, 0.1])
    for revision, room in enumerate(life_of_a_room(chance)):
        frames = RoomFrames(room, revision)
        if base is None:
            frame = frames.whole(in_group=in_group, with_revision=True)
        elif chance.random() < share_heard:
            frame = frames.changes_since(base)
        else:
            continue
        if frame:
            has, base = rooms.take(message_in(frame)), frames
        assert in_group or b"secret" not in frame
        whole = public_state_of(room).model_dump() | {"group": "secret" if in_group else None}
        assert has == whole | {"revision": base.revision}


@pytest.mark.parametrize("change", [lambda r: join(r, "new"), lambda r: away(r, "5", 1)])
def test_one_member_s_change_is_as_small_in_a_crowd(change):
    def size(count):
        room = room_of(*map(str, range(count)))
        after = lobby.leave(change(room), "3", 1)
        return len(RoomFrames(after, 2).changes_since(RoomFrames(room, 1)))

    assert 0 < size(99) == size(9)


async def test_those_who_ask_get_one_whole_room_and_end_with_what_the_others_have(server, dial):
    old, new = await dial(server, name="Old"), await dial(server, name="New", features=CHANGES)
    code = (await old.ask("create_room", rules={"difficulty": "any"}))["code"]
    await new.ask("join", code=code)
    crowd = [await dial(server, name="Kim", features=CHANGES) for _ in range(20)]
    await asyncio.gather(*(wire.ask("join", code=code) for wire in crowd))
    await old.ask("start")
    await asyncio.gather(*(wire.ask("leave") for wire in crowd[:5]))
    for wire in (old, new, *crowd[5:]):
        await wire.ask("ping")
    whole = old.last("room")
    assert len({member["label"] for member in whole["members"]}) == 17
    assert not any("revision" in frame for frame in old.frames)
    for wire in (new, *crowd[5:]):
        assert [frame["type"] for frame in wire.frames].count("room") == 1
        *_, has = (it for it in map(RoomAssembler().take, wire.frames) if it["type"] == "room")
        assert has == whole | {"revision": has["revision"]}


async def test_the_sdk_fetches_the_whole_room_after_a_gap(server, arrive, exits):
    proxy = await exits.enter_async_context(newer_server(server))
    host = await arrive(proxy)
    await host.create_room()
    gap = [[{"type": "room_changes", "base": 77, "revision": 78, "changes": {"members": [-1]}}]]
    proxy.answer = lambda message: gap.pop() if gap else None
    await host.add_bot()
    assert [message["type"] for message in proxy.heard].count("hello") == 2
    assert [member.player == host.id for member in host.room.members] == [True, False]
