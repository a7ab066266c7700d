"""The real 1.0.0 SDK plays on today's server. Each feature that it can meet has a test here."""

import json
import subprocess

from tests.support import closed_lists
from tests.support.decks import OPEN_DECK, OPEN_LINE, secret_seed, winning_line
from tests.support.matches import listed, rows
from tests.support.playing import play_all, reason_for
from tests.support.servers import eventually


async def test_it_races_a_new_client_and_a_bot_and_has_a_rematch(server, old_sdk, arrive):
    old, new = await old_sdk(server, "Old"), await arrive(server, "New")
    code = await old.create_room(time_limit=300)
    await new.join(code)
    await old.add_bot("beginner")
    await old.start()
    await old.wait_for_deal()
    await new.wait_for_deal()
    line = winning_line(secret_seed(server, code))
    await play_all(new, line[:5])
    await new.react("👏")
    assert await reason_for(old.play("u")) == "nothing_to_undo"
    await play_all(old, line)
    await new.give_up()
    results = await old.wait_for_results()
    assert (results[0].name, results[0].won, len(results)) == ("Old", True, 3)

    race = await old.api.race(await old.race_id)
    assert (race.unranked, race.results[0].record) == (None, line)
    assert (await old.api.review(race.id, 0)).won
    await new.rematch()
    await old.rematch()
    await old.wait_for_deal()
    assert await old.race_id != race.id
    await old.race_ghost(race.id, 0)
    assert (await old.room).kind == "ghost"


async def test_it_practises_plays_the_daily_and_calls_the_whole_api(start_server, old_sdk):
    server = start_server()
    old, friend = await old_sdk(server, "Old"), await old_sdk(server, "Friend")
    api, me = old.api, await old.id
    await old.practise(seed="kabal")
    await old.play((await old.hint()).move)
    await old.give_up()
    assert (await old.wait_for_results())[0].moves == 1

    await old.play_daily()
    assert (await api.daily()).attempt.state == "running"
    await play_all(old, winning_line(secret_seed(server, (await old.room).code)))
    assert (await old.wait_for_results())[0].won
    await eventually(lambda: server.json("/api/leaderboards/daily")["entries"])
    assert (await api.daily()).attempt.rank == (await api.calendar()).days[-1].attempt.rank == 1
    assert (await api.board("daily")).own.value == 52
    assert "Old" in await api.board_csv("daily")
    for board in ("wins", "fastest", "rating"):
        assert (await api.board(board)).board == board

    group = (await api.create_group("Sofa")).id
    await friend.api.join_group(group)
    assert [each.members for each in await api.my_groups()] == [2]
    assert (await api.rename_group(group, "Office")).daily[0].player == me
    await friend.join(await friend.api.race_now(group))
    assert (await api.group(group)).in_room == 1
    assert (await api.group_races(group)).total == 0
    assert len((await api.remove_member(group, await friend.id)).members) == 1
    await api.leave_group(group)

    assert await api.rename("Older") == (await api.player(me)).name == "Older"
    assert (await api.player_races(me)).races[0].kind == "daily"
    assert "daily" in {race.kind for race in (await api.my_data()).races}
    assert (await api.redeem_link(await api.make_link())).player == me
    await api.revoke_link()
    await api.sign_out_others()
    assert (await api.devices()).count == 1
    assert await (await old_sdk(server, token=(await api.sign_up("Other")).token)).name == "Other"
    await friend.api.delete_me()
    assert await reason_for(api.player(await friend.id)) == "no_such_player"


async def test_it_meets_a_lock_a_hand_over_and_a_removal_in_mid_race(server, old_sdk, arrive):
    old, new = await old_sdk(server, "Old"), await arrive(server, "New")
    me, group = await old.id, (await new.api.create_group("Sofa")).id
    code = await new.api.race_now(group)
    await new.join(code)
    await new.lock()
    assert await reason_for(old.join(code)) == "room_locked"
    await new.lock(False)
    await old.join(code)
    assert (await old.room).group is None

    await new.start()
    await old.wait_for_deal()
    await new.wait_for_deal()
    await new.remove(me)
    await old.play("d")
    await old.give_up()
    await new.give_up()
    assert await reason_for(old.join(code)) == "removed"

    await new.readmit(me)
    await old.api.join_group(group)
    await old.join(code)
    await new.hand_over(me)
    await old.add_bot()
    room = await old.room
    assert (room.group, room.host, room.members[1].points) == (group, me, 1)


async def test_it_races_in_a_match_as_in_any_race_and_becomes_the_champion(server, old_sdk, arrive):
    old, new = await old_sdk(server, "Old"), await arrive(server, "New")
    await old.join(await new.create_room(deck=OPEN_DECK))
    await new.start_match(races=2, handicaps=True)
    for cards in (3, 9):
        await old.wait_for_deal()
        await new.wait_for_deal()
        await play_all(old, OPEN_LINE[:cards])
        await play_all(new, OPEN_LINE[:1])
        await old.give_up()
        await new.give_up()
        assert (await old.wait_for_results())[0].name == "Old"
        await new.wait_for_results()
        if not new.room.match.ended:
            await new.configure(deck=OPEN_DECK)
            await new.rematch()
            await old.rematch()

    assert rows(await new.api.match(new.match_id)) == [(1, "Old", 4), (2, "New", 2)]
    await listed(new.api, new)
    assert (await old.api.player(await old.id)).past.total == 2
    assert len((await old.api.my_data()).races) == 2


def test_no_closed_list_that_it_can_be_sent_has_gained_a_value(old_python):
    """It stops for good on one. Send a new fact in a new field, or in a new type of message."""
    then = json.loads(subprocess.check_output([*old_python, closed_lists.__file__]))
    now = closed_lists.closed_lists()
    assert then["RoomState.kind"] == ["race", "practice", "daily", "ghost"]
    # A list that is no longer closed could hold anything, so it counts as changed too.
    assert {place: set(now.get(place, ())) for place in then} == {
        place: set(values) for place, values in then.items()
    }
