"""A match when someone is away, idle or thrown out, as pure transitions."""

from dataclasses import replace

from kabal_protocol.wire.matches import MatchChoice
from kabal_server.play.races.runs import Run
from kabal_server.play.rooms import idling, lobby, match_play, racing
from kabal_server.play.rooms.match_play import AWAY_WAIT_MS
from kabal_server.play.rooms.timers import advance, next_due
from tests.support.rooms import (
    DEAL,
    STAND_IN,
    away,
    end,
    join,
    room_of,
    start,
    up,
)

FIRST_MOVE = 45_000
LINEUP = racing.Lineup(race="r1", deal=DEAL, countdown_ms=0, first_move_ms=FIRST_MOVE)


def first_race():
    room = match_play.begin(room_of("a", "b", "c"), "m", MatchChoice(races=5), 0, 10)
    return racing.start(room, LINEUP, 10)


def test_a_match_waits_once_while_all_its_other_people_are_away():
    room = end(first_race(), up(3, 10), up(2, 10), up(1, 10))
    went = room.race.closed_at + 5000
    room = racing.ask_rematch(away(away(room, "a", went), "b", went), "c", "r1")
    room = advance(room, STAND_IN, went + 60_000)
    assert not racing.rematch_agreed(room)
    assert next_due(room, STAND_IN, went + 60_000) == went + AWAY_WAIT_MS

    back = racing.ask_rematch(join(room, "b", went + 60_000), "b", "r1")
    assert racing.rematch_agreed(advance(back, STAND_IN, went + 60_000))

    room = advance(room, STAND_IN, went + AWAY_WAIT_MS)
    assert racing.rematch_agreed(room)
    alone = end(start(room, went + AWAY_WAIT_MS, "r2"), Run(["d"], [5]))
    assert alone.waits_until is None
    assert alone.race.results[0].sat_out


def test_a_race_in_a_match_stays_open_only_for_those_who_have_moved():
    due, drawn = 10 + FIRST_MOVE, Run(["d"], [5])
    room = racing.give_up(first_race(), "c", "r1", 20)
    assert next_due(room, STAND_IN, 20) == due
    assert idling.next_due(join(away(room, "a", 30), "a", 9000)) == 9000 + FIRST_MOVE

    room = advance(idling.note_moves(room, [Run(), drawn, Run()]), STAND_IN, due)
    assert (room.race.closed_at, idling.next_due(room)) == (None, None)
    room = racing.give_up(room, "b", "r1", due + 1)
    assert idling.is_due(room, due + 1)
    woken = advance(idling.note_moves(room, [drawn, drawn, Run()]), STAND_IN, due + 1)
    assert woken.race.closed_at is None

    room = advance(idling.note_moves(room, [Run(), drawn, Run()]), STAND_IN, due + 1)
    assert room.race.closed_at == due + 1
    room = end(room, Run(), drawn, Run())
    assert [racer.sat_out for racer in room.race.results] == [True, False, False]
    assert racing.rematch_agreed(racing.ask_rematch(racing.ask_rematch(room, "b", "r1"), "c", "r1"))


def test_outside_a_match_a_seat_is_held_until_the_deadline():
    assert idling.next_due(racing.start(room_of("a", "b"), LINEUP, 0)) is None


def test_a_host_cannot_take_a_group_members_points_by_removing_them():
    room = first_race()
    room = room.with_member(replace(room.members["b"], in_group=True))
    assert lobby.remove(lobby.remove(room, "a", "b", 20), "a", "c", 20).match.removed == ("c",)
