"""A node keeps what a newer one stored, and reads what it can of a newer one's messages."""

import json

from kabal_server.nodes.pubsub import RoomChanged, _unpack_messages
from kabal_server.store import keys


async def test_a_room_keeps_fields_for_as_long_as_their_owner_lasts(server, start_race):
    host, guest = await start_race(server, 2, seed="any")
    key = keys.Shards(16).room(host.room.code)
    with server.redis() as redis:
        room = json.loads(redis.hget(key, "room"))
        race = room["race"]
        for owner in (room, room["rules"], room["members"][guest.id], race, race["seats"][1]):
            owner["later"] = [1]
        redis.hset(key, mapping={"room": json.dumps(room), "version": "newer"})

        for player in (host, guest):
            await player.give_up()
        await host.wait_for_results()
        room = json.loads(redis.hget(key, "room"))
        race = room["race"]
        for owner in (room, room["rules"], room["members"][guest.id], race, race["seats"][1]):
            assert owner["later"] == [1]

        await host.configure(seed="another")
        await guest.leave()
        await host.start()
        room = json.loads(redis.hget(key, "room"))
    assert (room["later"], list(room["members"])) == ([1], [host.id])
    assert "later" not in room["race"]


async def test_a_group_keeps_them_too(server, arrive):
    ada = await arrive(server)
    key = keys.group((await ada.api.create_group("Office")).id)
    with server.redis() as redis:
        group = json.loads(redis.get(key)) | {"later": {"deep": 1}}
        redis.set(key, json.dumps(group))
        await ada.api.rename_group(group["id"], "Home")
        assert json.loads(redis.get(key)) == group | {"name": "Home"}


def test_an_unknown_message_does_not_spoil_its_batch():
    batch = json.dumps([{"kind": "later"}, {"kind": "changed", "code": "C"}]).encode()
    assert _unpack_messages(batch) == [RoomChanged(code="C")]
