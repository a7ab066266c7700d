"""A room before and during a scheduled match, as pure transitions."""

from dataclasses import replace

from kabal_protocol.wire.matches import MatchChoice
from kabal_protocol.wire.requests import DealChoice
from kabal_protocol.wire.shapes import Rules
from kabal_server.play.races.runs import Run
from kabal_server.play.rooms import lobby, match_play, racing, scheduled
from kabal_server.play.rooms.match_play import AWAY_WAIT_MS
from kabal_server.play.rooms.public_state import public_state_of
from kabal_server.play.rooms.room import Upcoming
from kabal_server.play.rooms.timers import advance, next_due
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

PAUSE = 10_000
SEED = DealChoice(source="seed", text="known")


def racing_first_of(races):
    room = scheduled.expect(room_of("a", "b"), Upcoming(starts_at=0, races=races))
    return start(scheduled.begin(room, "m", PAUSE, 0))


def in_the_pause():
    room = end(racing_first_of(3), up(3, 10), up(9, 10))
    return room, room.race.closed_at


def test_the_next_race_follows_a_pause_with_no_vote_and_none_follows_the_last():
    room, ended = in_the_pause()
    assert public_state_of(room).match.next_race_at == ended + PAUSE
    assert next_due(room, STAND_IN, ended) == ended + PAUSE
    assert not racing.rematch_agreed(advance(room, STAND_IN, ended + PAUSE - 1))
    assert racing.rematch_agreed(advance(room, STAND_IN, ended + PAUSE))
    over = end(racing_first_of(1), up(3, 10), up(9, 10))
    assert over.match.ended_at is not None
    assert not racing.rematch_agreed(advance(over, STAND_IN, 10**9))


def test_it_ends_when_everyone_has_gone_but_outlasts_a_lost_connection():
    room, ended = in_the_pause()
    went = ended + PAUSE - 1
    given_up = went + AWAY_WAIT_MS
    empty = away(away(join(room, "watcher", role="watcher"), "a", went), "b", went)
    waiting = advance(empty, STAND_IN, given_up - 1)
    assert waiting.scheduled_match
    back = join(waiting, "b", given_up - 1)
    assert racing.rematch_agreed(advance(back, STAND_IN, given_up))
    assert next_due(waiting, STAND_IN, given_up - 1) == given_up
    over = advance(empty, STAND_IN, given_up)
    assert (over.running_match, over.match.races) == (None, ("r1",))
    assert not racing.rematch_agreed(join(over, "a", given_up + 1))


def test_no_host_can_tilt_it():
    room, now = in_the_pause()
    assert {
        reason(lobby.configure, room, "a", None, SEED),
        reason(lobby.configure, room, "a", None, DealChoice(source="repeat")),
        reason(lobby.configure, room, "a", Rules(time_limit=1), None),
        reason(lobby.give_help, room, "a", "a", True, 60),
        reason(lobby.add_bot, room, "a", "bot:1", "expert"),
        reason(match_play.end_early, room, "a", "m", now),
    } == {"match_scheduled"}


def test_a_known_deal_help_and_bots_are_cleared_away_first():
    room = lobby.give_help(room_of("a", "b"), "a", "a", True, 60)
    room = lobby.configure(lobby.add_bot(room, "a", "bot:1", "expert"), "a", None, SEED)
    assert not scheduled.is_clear(room)
    room = scheduled.make_way(room, 0)
    assert scheduled.is_clear(room)
    race = start(room).race
    assert (race.kind.unranked, [seat.player for seat in race.seats]) == (None, ["a", "b"])


def test_a_casual_match_ends_and_its_race_gets_one_last_minute():
    room = start(match_play.begin(room_of("a", "b"), "casual", MatchChoice(), 0, 0))
    room = scheduled.make_way(scheduled.make_way(room, 5000), 9000)
    assert (room.match.ended_at, room.race.ends_at) == (5000, 65_000)
    assert not scheduled.is_clear(room)
    assert scheduled.is_clear(end(room, up(3, 10), up(9, 10)))


def test_an_earlier_scheduled_match_is_played_out():
    for room in (racing_first_of(3), in_the_pause()[0]):
        room = replace(room, upcoming=Upcoming(starts_at=1, races=1))
        assert scheduled.make_way(room, 5000) == room
        assert not scheduled.is_clear(room)


def test_it_waits_for_those_who_are_away_and_no_host_can_hurry_it():
    room, ended = in_the_pause()
    room = advance(away(room, "b", ended + 1), STAND_IN, ended + PAUSE)
    assert public_state_of(room).match.next_race_at == ended + 1 + AWAY_WAIT_MS
    assert not racing.rematch_agreed(room)
    assert reason(racing.may_start, room, "r1") == "match_scheduled"
    assert racing.rematch_agreed(advance(join(room, "b", ended + PAUSE), STAND_IN, ended + PAUSE))


def test_it_is_over_when_its_players_have_left_and_only_an_idle_page_is_there():
    room = end(racing_first_of(20), Run(), up(9, 10))
    ended = room.race.closed_at
    assert advance(room, STAND_IN, ended + PAUSE).scheduled_match
    room = lobby.leave(room, "b", ended)
    assert not advance(room, STAND_IN, ended + PAUSE).scheduled_match
    assert advance(racing.ask_rematch(room, "a", "r1"), STAND_IN, ended + PAUSE).scheduled_match


def test_it_has_the_rules_that_were_planned_or_else_the_owners_and_never_a_members():
    planned, lobbys = Rules(difficulty="hard"), Rules(difficulty="any", time_limit=1800)

    def rules_of(plan, owns_group):
        room = scheduled.expect(room_of("a"), Upcoming(starts_at=0, races=1, rules=plan))
        room = lobby.configure(room, "a", lobbys, None, owns_group=owns_group)
        room = scheduled.make_way(room, 0)
        assert scheduled.is_clear(room)
        return room.rules

    assert rules_of(planned, owns_group=False) == rules_of(planned, owns_group=True) == planned
    assert (rules_of(None, owns_group=False), rules_of(None, owns_group=True)) == (Rules(), lobbys)
