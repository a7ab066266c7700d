"""Hosts, leavers, votes, removals and the lock, as pure transitions."""

from dataclasses import replace

from kabal_server.play.races.runs import Run
from kabal_server.play.rooms import labels, lobby, racing
from kabal_server.play.rooms.player_changes import expel
from kabal_server.play.rooms.public_state import public_state_of
from kabal_server.play.rooms.room import MOST_REMEMBERED, Member, Plan
from kabal_server.play.rooms.timers import VOTE_GRACE_MS, advance, next_due
from kabal_server.web.sockets.room_frames import RoomFrames
from tests.support.rooms import (
    STAND_IN,
    away,
    end,
    join,
    reason,
    room_of,
    start,
    up,
)


def host_at(room, now):
    return advance(room, STAND_IN, now).acting_host


def after_a_race():
    return end(start(room_of("a", "b")), up(3, 10), up(9, 10))


def test_a_racer_stands_in_or_inherits_though_a_watcher_came_first():
    room = join(join(room_of("a"), "tv", 1, role="watcher"), "b", 2)
    assert host_at(away(room, "a", 10), 10 + STAND_IN) == "b"
    assert lobby.leave(room, "a", 10).host == "b"
    assert lobby.leave(away(room, "b", 5), "a", 10).host == "b"


def test_a_watcher_is_host_only_until_a_racer_comes():
    room = join(room_of("a"), "tv", 1, role="watcher")
    for hostless in (lobby.leave(room, "a", 10), away(room, "a", 10)):
        alone = advance(hostless, STAND_IN, 20_000)
        assert alone.acting_host == "tv"
        assert host_at(join(alone, "b", 20_001), 20_001) == "b"


def test_the_host_hands_the_room_to_a_racer_who_is_here():
    room = lobby.add_bot(room_of("a", "b", "gone"), "a", "bot:1", "expert")
    room = away(join(room, "tv", role="watcher"), "gone", 5)
    for unfit in ("tv", "gone", "bot:1", "nobody"):
        assert reason(lobby.hand_over, room, "a", unfit) == "cannot_host"
    assert reason(lobby.hand_over, room, "b", "b") == "not_host"
    assert host_at(lobby.hand_over(room, "a", "b"), 10**6) == "b"


def test_a_stand_in_hands_over_only_until_the_host_is_back():
    room = advance(away(room_of("a", "b", "c"), "a", 5), STAND_IN, 20_000)
    room = lobby.hand_over(room, "b", "c")
    assert host_at(room, 20_001) == "c"
    assert host_at(join(room, "a", 20_001), 20_001) == "a"


def test_a_leaver_comes_back_to_their_points():
    room = lobby.leave(after_a_race(), "b", 10**6)
    assert join(room, "b").member("b").points == 2


def test_a_leaver_in_mid_race_gets_that_race_s_points_too():
    room = end(lobby.leave(start(room_of("a", "b")), "b", 50), up(3, 10), up(9, 10))
    assert join(room, "b").member("b").points == 2


def test_a_room_remembers_only_so_many_leavers():
    room = room_of("a")
    for player in map(str, range(MOST_REMEMBERED + 1)):
        room = lobby.leave(join(room, player), player, 0)
    assert (len(room.departed), "0" in room.departed) == (MOST_REMEMBERED, False)


def test_a_watcher_who_jumps_in_is_a_racer_from_then_on():
    room = lobby.jump_in(join(start(room_of("a")), "b", 50, role="watcher"), "b", "r1")
    room = racing.ask_rematch(end(room, Run(), Run()), "a", "r1")
    assert not racing.rematch_agreed(room)
    assert start(room, race="r2").race.seat_of("b") == 1


def test_help_holds_for_a_racer_who_is_away_at_the_start():
    room = start(away(lobby.give_help(room_of("a", "b"), "a", "b", True, 30), "b", 5), 1000)
    race = join(room, "b", 3000).race
    assert (race.kind.unranked, race.ends_at) == ("helped", 631_000)
    assert [(seat.opens_at, seat.hints) for seat in race.seats] == [(31_000, False), (1000, True)]


def test_a_racer_may_give_up_while_waiting_out_a_head_start():
    room = start(lobby.give_help(room_of("a", "b"), "a", "b", False, 300))
    assert racing.give_up(room, "a", "r1", 1000).race.seats[0].finish == "gave_up"


def test_a_rematch_waits_a_moment_for_a_racer_who_has_gone():
    now = 10**6
    room = racing.ask_rematch(away(after_a_race(), "b", now), "a", "r1")
    assert not racing.rematch_agreed(advance(room, STAND_IN, now + 3000))
    assert not racing.rematch_agreed(advance(join(room, "b", now + 3000), STAND_IN, 10**7))
    assert next_due(room, STAND_IN, now) == now + VOTE_GRACE_MS
    assert racing.rematch_agreed(advance(room, STAND_IN, now + VOTE_GRACE_MS))


def test_a_vote_can_be_taken_back():
    room = racing.withdraw_vote(racing.ask_rematch(after_a_race(), "a", "r1"), "a")
    assert not racing.rematch_agreed(racing.ask_rematch(room, "b", "r1"))


def test_a_removal_can_be_undone_with_the_points():
    room = lobby.remove(after_a_race(), "a", "b", 10**6)
    assert public_state_of(room).removed == ["b"]
    assert join(lobby.readmit(room, "a", "b"), "b").member("b").points == 2
    assert reason(lobby.readmit, join(room, "c"), "c", "b") == "not_host"


def test_a_racer_removed_in_mid_race_is_muted_and_finishes_it():
    room = advance(lobby.remove(start(room_of("a", "b")), "a", "b", 50), STAND_IN, 50)
    room = join(away(room, "b", 60), "b", 70, reconnect=True)
    assert [member.muted for member in public_state_of(room).members] == [False, True]
    assert "b" in end(lobby.readmit(room, "a", "b"), Run(), Run()).members
    assert "b" not in expel(room, "b", 80).members
    assert lobby.leave(room, "a", 80).host != "b"

    room = end(room, up(3, 10), up(9, 10))
    assert [result.player for result in public_state_of(room).race.results] == ["b", "a"]
    assert reason(join, room, "b") == "removed"


def test_in_mid_race_a_watcher_goes_at_once_and_a_bot_at_the_end():
    room = lobby.add_bot(join(room_of("a"), "tv", role="watcher"), "a", "bot:1", "expert")
    room = start(room, **{"bot:1": Plan(finish="won", last_ms=90_000)})
    room = lobby.remove(lobby.remove(room, "a", "tv", 5), "a", "bot:1", 5)
    assert list(room.members) == ["a", "bot:1"]
    room = end(room, Run(), Run())
    assert (list(room.members), room.removed) == (["a"], ("tv",))


def test_a_lock_keeps_out_only_those_who_have_not_been_in_the_room():
    room = lobby.lock(lobby.leave(room_of("a", "b", "c"), "c", 5), "a", True)
    assert reason(join, room, "new") == reason(join, room, "new", role="watcher") == "room_locked"
    assert list(join(join(room, "b", tab="phone"), "c").members) == ["a", "b", "c"]
    assert reason(lobby.lock, room, "b", False) == "not_host"
    assert "new" in join(lobby.lock(room, "a", False), "new").members


def test_neither_a_lock_nor_the_host_keeps_a_group_s_member_out():
    room = lobby.lock(lobby.remove(room_of("a", "b"), "a", "b", 5), "a", True)
    for player in ("b", "new"):
        arrival = Member(player=player, name=player, socket="node:1")
        joined = lobby.join(room, arrival, None, False, 2, 9, in_group=True)
        assert player in advance(joined, STAND_IN, 9).members


def test_a_player_keeps_their_label_beside_a_bot_of_that_name():
    room = join(lobby.add_bot(room_of("a"), "a", "bot:1", "expert"), "Odin")
    assert [member.label for member in public_state_of(room).members] == ["a", "Odin (2)", "Odin"]
    assert labels.namesakes_in(room) == []


def test_a_group_s_id_is_told_only_when_asked_for():
    room = replace(room_of("a"), group="secret")
    assert "secret" not in public_state_of(room).model_dump_json()
    assert b"secret" not in RoomFrames(room, 1).whole(in_group=False, with_revision=False)
    assert b"secret" in RoomFrames(room, 1).whole(in_group=True, with_revision=False)
