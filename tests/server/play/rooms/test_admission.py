"""Who gets into a room, what they are told there and what they are called, on a real server."""

import asyncio

from kabal_protocol.wire.shapes import MOST_RACERS
from tests.support.decks import OPEN_DECK, OPEN_LINE
from tests.support.playing import play_all, reason_for
from tests.support.servers import eventually


async def race(*players):
    """The first of them starts it, and is the only one to get a card up."""
    await players[0].configure(deck=OPEN_DECK)
    await players[0].start()
    for player in players:
        await player.wait_for_deal()
    await play_all(players[0], OPEN_LINE[:3])
    for player in players:
        await player.give_up()
    return await players[0].wait_for_results()


async def test_a_guest_races_in_a_group_s_room_and_is_never_told_its_id(server, arrive):
    owner, guest = await arrive(server), await arrive(server)
    group = (await owner.api.create_group("Office")).id
    code = await owner.api.race_now(group)
    await owner.join(code)
    await guest.join(code)
    assert (owner.room.group, guest.room.group) == (group, None)
    await race(owner, guest)
    await guest.wait_for_results()
    assert owner.room.group == group
    told = [guest.room, await guest.api.race(guest.race_id), await guest.api.my_data()]
    assert group not in repr([*told, server.json(f"/api/rooms/{code}")])


async def test_only_removal_from_the_group_keeps_a_member_out_of_its_rooms(server, arrive):
    owner, host, ex = [await arrive(server) for _ in range(3)]
    group = (await owner.api.create_group("Office")).id
    for member in (host, ex):
        await member.api.join_group(group)
    await owner.api.remove_member(group, ex.id)
    code = await host.api.race_now(group)
    await host.join(code)
    assert await reason_for(ex.join(code)) == "removed"

    await owner.join(code)
    await host.remove(owner.id)
    await host.lock()
    await owner.wait_until(lambda: owner.room is None)
    await owner.join(await owner.api.race_now(group))
    assert [member.player for member in owner.room.members] == [host.id, owner.id]


async def test_a_racer_removed_in_mid_race_is_not_heard_and_can_be_let_back(server, start_race):
    host, guest = await start_race(server)
    events = host.events()
    await host.remove(guest.id)
    await guest.react("🐢")
    await guest.play("d")
    await host.react("👏")
    async for event in events:
        if event.type == "reaction":
            assert event.player == host.id
            break
    await guest.give_up()
    await host.give_up()
    await guest.wait_until(lambda: guest.room is None)
    assert await reason_for(guest.join(host.room.code)) == "removed"
    await host.readmit(guest.id)
    await guest.join(host.room.code)
    assert guest.room.members[1].points == 1


async def test_two_changes_at_once_both_hold(server, arrive):
    host = await arrive(server)
    await host.create_room()
    await asyncio.gather(host.configure(difficulty="hard"), host.configure(time_limit=300))
    assert (host.room.rules.difficulty, host.room.rules.time_limit) == ("hard", 300)


async def test_a_namesake_has_one_label_on_every_page_until_renamed(server, arrive):
    first, second = await arrive(server, "Kim"), await arrive(server, "Kim")
    group = (await first.api.create_group("Twins")).id
    await second.api.join_group(group)
    code = await second.api.race_now(group)
    await second.join(code)
    await first.join(code, watch=True)
    assert [member.label for member in first.room.members] == ["Kim (2)", "Kim"]

    (result,) = await race(second)
    assert result.label == second.room.race.seats[0].label == "Kim (2)"
    assert (await first.api.race(second.race_id)).results[0].label == "Kim (2)"
    assert (await first.api.player(second.id)).label == "Kim (2)"
    (past,) = await eventually(lambda: server.json(f"/api/groups/{group}/races")["races"])
    assert (past["winners"], past["winner_labels"]) == (["Kim"], ["Kim (2)"])
    members = (await first.api.group(group)).members
    assert {each.player: each.label for each in members} == {first.id: "Kim", second.id: "Kim (2)"}

    await second.api.rename("Bo")
    await first.api.rename("bo")
    await first.wait_until(lambda: [m.label for m in first.room.members] == ["Bo", "bo (2)"])
    await first.create_room()
    assert first.room.members[0].label == "bo (2)"


async def test_a_look_from_outside_says_why_a_newcomer_would_be_refused(server, arrive, dial):
    host = await arrive(server)
    code = await host.create_room()

    def refusal():
        return server.json(f"/api/rooms/{code}")["room"]["refusal"]

    await host.lock()
    assert refusal() == "room_locked"
    await host.lock(False)
    for _ in range(MOST_RACERS - 2):
        await (await dial(server, name="Pupil")).ask("join", code=code)
    assert refusal() is None
    await (await arrive(server)).join(code)
    assert refusal() == "room_full"
