"""Pauses as pure transitions, where a week takes no time."""

from dataclasses import replace

from kabal_protocol.wire.shapes import Rules
from kabal_server.play.kinds import Practice
from kabal_server.play.rooms import lobby, pausing, racing
from kabal_server.play.rooms.timers import advance, next_due
from tests.support.rooms import STAND_IN, away, join, room_of, start

MINUTE, DAY = 60_000, 86_400_000


def practice(*, shows_pauses=True, countdown_ms=0):
    room = replace(room_of("a"), kind=Practice(), rules=Rules(time_limit=600))
    return start(pausing.joined(room, 0, shows_pauses=shows_pauses), now=countdown_ms)


def pause(room, now, at=None, last_move_ms=0):
    return pausing.pause(room, "r1", at, last_move_ms, now)


def at(room, now):
    return advance(room, STAND_IN, now)


def test_the_time_limit_waits_with_the_game():
    room = at(pause(practice(), 4 * MINUTE), DAY)
    assert room.race.closed_at is None
    room = pausing.resume(room, "r1", DAY)
    assert room.race.starts_at == room.race.seats[0].opens_at == DAY - 4 * MINUTE
    assert next_due(room, STAND_IN, DAY + 6 * MINUTE - 1) == DAY + 6 * MINUTE
    assert at(room, DAY + 6 * MINUTE - 1).race.closed_at is None
    assert at(room, DAY + 6 * MINUTE).race.closed_at == DAY + 6 * MINUTE


def test_a_paused_game_is_kept_for_a_week_and_then_ends_with_the_time_that_was_played():
    room = pause(pause(practice(), MINUTE), DAY)  # Asking again does not lengthen the week.
    last = MINUTE + 7 * DAY
    assert next_due(room, STAND_IN, DAY) == last
    assert at(room, last - 1) == room
    race = at(room, last + 5000).race
    assert (race.closed_at - race.starts_at, race.paused_at) == (MINUTE, None)


def test_a_late_request_pauses_from_when_the_player_stopped_but_never_before_a_move():
    assert pause(practice(), 9000, at=3000, last_move_ms=2000).race.paused_at == 3000
    assert pause(practice(), 9000, at=1000, last_move_ms=2000).race.paused_at == 2000
    assert pause(practice(), 9000, at=DAY).race.paused_at == 9000


def test_a_time_that_the_client_chose_is_either_not_used_or_sets_no_best():
    race = pause(practice(), 9000, at=7000).race
    assert (race.paused_at, race.has_doubtful_time) == (9000, False)
    assert pause(pause(practice(), 9000), DAY, at=1000).race == race
    assert pausing.resume(pause(practice(), 9000, at=6999), "r1", DAY).race.has_doubtful_time


def test_time_played_with_no_connection_is_never_dropped():
    def back(now, **tab):
        room = at(away(practice(), "a", 5000), now)
        return pausing.joined(room, now, shows_pauses=True, **tab)

    assert back(47_000, is_same_tab=True).race == practice().race
    assert pause(back(MINUTE), MINUTE, at=47_000).race.paused_at == 47_000
    # Another tab cannot tell how long it was played, and a game that would be over is kept.
    for room in (back(MINUTE), back(DAY, is_same_tab=True)):
        race = pausing.resume(room, "r1", DAY).race
        assert (DAY - race.starts_at, race.has_doubtful_time) == (5000, True)


def test_a_pause_and_its_end_that_are_both_sent_again_are_left_out_once():
    room = practice()
    for now in (8000, 9000):
        room = pausing.resume(pause(room, now, at=3000), "r1", now)
    assert room.race.starts_at == 5000


def test_a_pause_in_the_countdown_begins_at_the_start():
    room = pause(practice(countdown_ms=3000), 1000)
    assert pausing.resume(room, "r1", 2000).race.starts_at == 3000
    assert pausing.resume(room, "r1", 8000).race.starts_at == 8000


def test_a_player_who_is_gone_for_half_a_minute_is_paused_from_when_they_went():
    room = away(practice(), "a", 5000)
    assert next_due(room, STAND_IN, 5000) == 35_000
    assert at(join(at(room, 34_999), "a", 34_999), 5 * MINUTE).race.paused_at is None
    for now in (35_000, DAY):  # No node may have been running in between.
        race = at(room, now).race
        assert (race.paused_at, race.closed_at) == (5000, None)
    assert pause(at(room, DAY), DAY, at=4000).race.paused_at == 4000


def test_running_practice_is_looked_at_in_case_its_node_has_died():
    assert next_due(practice(), STAND_IN, MINUTE) == MINUTE + pausing.AWAY_MS


def test_the_game_of_a_client_that_knows_no_pause_runs_out_as_ever():
    room = away(practice(shows_pauses=False), "a", 5000)
    assert at(room, DAY).race.closed_at == 10 * MINUTE


def test_giving_up_leaving_and_the_last_minute_leave_the_pause_out():
    room = pause(practice(), MINUTE)
    for ended in (racing.give_up(room, "a", "r1", DAY), lobby.leave(room, "a", DAY)):
        race = at(ended, DAY).race
        assert race.seats[0].finish_ms == race.closed_at - race.starts_at == MINUTE
    race = racing.call_last_minute(room, "a", "r1", DAY).race
    assert race.ends_at - race.starts_at == 2 * MINUTE
