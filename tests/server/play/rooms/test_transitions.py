"""A room's life as pure transitions, where ten minutes take no time."""

from contextlib import suppress
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from kabal_protocol.reasons import Refused
from kabal_protocol.wire.requests import DealChoice
from kabal_protocol.wire.shapes import Rules
from kabal_server.play.races.runs import Run
from kabal_server.play.rooms import lobby, racing
from kabal_server.play.rooms.public_state import public_state_of
from kabal_server.play.rooms.room import Plan
from kabal_server.play.rooms.timers import VOTE_GRACE_MS, advance, next_due
from tests.support.rooms import (
    DEAL,
    STAND_IN,
    STEPS,
    away,
    end,
    join,
    players,
    reason,
    room_of,
    start,
    up,
)


def test_nothing_starts_by_itself_however_long_friends_take():
    room = room_of("a", "b", "c")
    assert advance(room, STAND_IN, 10**9) == room
    assert next_due(room, STAND_IN, 0) is None
    assert not racing.rematch_agreed(room)
    assert reason(racing.ask_rematch, room, "b", "") == "no_race"


def test_when_nobody_finishes_most_cards_then_the_earliest_wins():
    room = end(start(room_of("a", "b", "c", "d")), up(3, 10), Run(), up(9, 500), up(9, 400))
    assert [(r.name, r.place) for r in public_state_of(room).race.results] == [
        *(("d", 1), ("c", 2), ("a", 3), ("b", None))
    ]
    assert [member.points for member in room.members.values()] == [2, 1, 3, 4]


def test_an_exact_tie_shares_a_place():
    room = end(start(room_of("a", "b", "c")), up(60, 900), up(60, 901), up(60, 900))
    assert [(r.name, r.place) for r in public_state_of(room).race.results] == [
        ("a", 1),
        ("c", 1),
        ("b", 3),
    ]
    assert [member.points for member in room.members.values()] == [2, 1, 2]


def test_with_no_card_up_a_race_has_no_winner():
    room = end(start(room_of("a", "b")), Run(["d"], [5]), Run())
    assert [(r.place, r.time_ms) for r in public_state_of(room).race.results] == [(None, None)] * 2


def test_the_player_present_longest_stands_in_until_the_host_is_back():
    room = join(away(away(room_of("a", "b", "c"), "b", 50), "a", 100), "b", 200)
    assert next_due(room, STAND_IN, 200) == 15_100
    assert advance(room, STAND_IN, 15_099).acting_host == "a"
    room = advance(room, STAND_IN, 15_100)
    assert room.acting_host == "c"
    assert advance(join(room, "a", 20_000), STAND_IN, 20_000).acting_host == "a"


def test_a_host_who_leaves_hands_the_room_on():
    assert lobby.leave(room_of("a", "b", "c"), "a", 9).host == "b"


def test_only_the_host_sets_removes_and_calls_the_last_minute():
    room = room_of("a", "b")
    assert reason(lobby.configure, room, "b", Rules(), None) == "not_host"
    assert reason(lobby.remove, room, "b", "a", 0) == "not_host"
    assert reason(lobby.add_bot, room, "b", "bot:1", "expert") == "not_host"
    assert reason(lobby.give_help, room, "b", "b", True, 0) == "not_host"
    assert reason(racing.call_last_minute, start(room), "b", "r1", 5) == "not_host"


def test_a_player_is_removed_and_stays_out():
    room = room_of("a", "b")
    assert reason(join, lobby.remove(room, "a", "b", 0), "b") == "removed"


def test_the_last_minute_never_adds_time():
    room = racing.call_last_minute(start(room_of("a")), "a", "r1", 1000)
    assert room.race.ends_at == 61_000
    assert racing.call_last_minute(room, "a", "r1", 50_000) == room


def test_a_seat_is_held_until_the_deadline():
    room = racing.give_up(away(start(room_of("a", "b")), "b", 10), "a", "r1", 20)
    assert advance(room, STAND_IN, 599_999).race.closed_at is None
    assert advance(room, STAND_IN, 600_000).race.closed_at == 600_000


def test_a_phone_that_was_locked_at_the_start_gets_a_ranked_seat_and_is_not_waited_for():
    room = start(away(room_of("a", "b"), "b", 5), 10)
    assert [(seat.player, seat.late) for seat in join(room, "b", 99).race.seats] == [
        *(("a", False), ("b", False))
    ]
    assert advance(racing.give_up(room, "a", "r1", 20), STAND_IN, 20).race.closed_at == 20


def test_an_arrival_in_the_countdown_gets_an_ordinary_seat():
    room = racing.start(room_of("a"), racing.Lineup(race="r", deal=DEAL, countdown_ms=3000), 0)
    seat = join(room, "b", 2999).race.seats[1]
    assert (seat.late, seat.opens_at) == (False, 3000)
    assert join(room, "tv", 2999, role="watcher").race == room.race


def test_a_late_arrival_watches_or_takes_an_unranked_seat():
    room = join(start(room_of("a")), "b", 50)
    assert room.race.seat_of("b") is None
    assert racing.take_seat(room, "b", "r1").race.seats[1].late


def test_an_older_tab_does_not_take_the_seat_back_by_reconnecting():
    room = join(room_of("a"), "a", tab="newer")
    assert reason(join, room, "a", reconnect=True) == "seat_taken"
    assert join(room, "a").member("a").tab == "tab"


def test_a_full_room_refuses_a_racer_unless_someone_has_gone():
    room = room_of(*map(str, range(100)))
    assert reason(join, room, "late") == "room_full"
    assert len(join(room, "tv", role="watcher").members) == 101
    assert "7" not in join(away(room, "7", 200), "late").members


def test_help_is_seen_by_all_and_makes_the_race_unranked():
    room = start(lobby.give_help(room_of("a", "b"), "a", "b", True, 30), now=1000)
    race = public_state_of(room).race
    assert race.unranked == "helped"
    assert [(seat.opens_at, seat.hints) for seat in race.seats] == [(31_000, False), (1000, True)]
    assert race.ends_at == 631_000


def test_a_chosen_deal_is_for_one_race_and_a_repeat_is_unranked():
    room = start(lobby.configure(room_of("a"), "a", None, DealChoice(source="seed", text="x")))
    assert (room.race.kind.unranked, room.deal_source, room.chosen_deal) == (
        "typed_seed",
        "fresh",
        None,
    )
    room = lobby.configure(end(room, Run()), "a", None, DealChoice(source="repeat"))
    assert room.chosen_deal == room.race.deal
    assert start(room, race="r2").race.kind.unranked == "repeated_deal"


def test_a_rematch_needs_every_racer_who_is_present():
    room = join(end(start(room_of("a", "b", "c")), Run(), Run(), Run()), "tv", role="watcher")
    room = racing.ask_rematch(racing.ask_rematch(room, "a", "r1"), "b", "r1")
    assert not racing.rematch_agreed(room)
    assert racing.rematch_agreed(advance(away(room, "c", 10**6), STAND_IN, 10**6 + VOTE_GRACE_MS))


def test_a_bot_finishes_on_time_and_is_not_waited_for():
    room = lobby.add_bot(room_of("a"), "a", "bot", "expert")
    room = start(room, bot=Plan(finish="won", last_ms=90_000))
    assert next_due(room, STAND_IN, 0) == 90_000
    assert advance(room, STAND_IN, 89_999).race.seats[1].finish is None
    assert advance(room, STAND_IN, 90_000).race.seats[1].finish == "won"
    race = advance(racing.give_up(room, "a", "r1", 5), STAND_IN, 5).race
    assert (race.closed_at, race.seats[1].finish_ms) == (5, 90_000)


def test_twins_are_told_apart():
    room = room_of("a", "b", "c")
    for player, name in zip("abc", ("Kim", "kim", "Kim (2)"), strict=True):
        room = room.with_member(replace(room.member(player), name=name))
    assert [member.label for member in public_state_of(room).members] == [
        "Kim",
        "kim (2)",
        "Kim (3)",
    ]


waits = st.sampled_from([1, 1, 1, 16_000, 700_000])


@given(st.lists(st.tuples(st.sampled_from(STEPS), players, players, waits), min_size=20))
@settings(max_examples=300)
def test_no_order_of_requests_breaks_a_room(steps):
    room, now, ended = room_of("a", "b"), 10, {}
    for step, player, other, wait in steps:
        now += wait
        room = advance(room, STAND_IN, now)
        with suppress(Refused):
            room = step(room, player, other, now)
            assert step(room, player, other, now) == room, "a repeat changes nothing"
        room = advance(room, STAND_IN, now)
        assert advance(room, STAND_IN, now) == room

        race = room.race
        if race and race.closed_at is not None and race.results is None:
            room = end(room, *[Run()] * len(race.seats))
            ended[race.id] = room.race
        if race:
            assert len({seat.player for seat in race.seats}) == len(race.seats) > 0
            assert ended.get(race.id, room.race) == room.race, "an ended race never changes"
        if room.is_racing:
            assert now < next_due(room, STAND_IN, now) <= race.ends_at, "every race ends"
        if any(member.is_here for member in room.members.values()):
            assert public_state_of(room).host in room.members, "somebody can start"
        if room.stand_in and room.members[room.stand_in].role == "watcher":
            assert not any(m.is_here and m.role == "racer" for m in lobby.possible_hosts(room))
        assert not room.members.keys() & room.departed.keys(), "points are kept in one place"
        assert room.is_racing or not room.members.keys() & room.removed, "the removed are out"


def test_a_search_for_a_deal_whose_node_has_died_stops_being_shown():
    room = replace(room_of("a", "b"), finding_deal_until=3000)
    assert public_state_of(advance(room, STAND_IN, 2999)).finding_deal
    assert next_due(room, STAND_IN, 0) == 3000
    assert not public_state_of(advance(room, STAND_IN, 3000)).finding_deal
