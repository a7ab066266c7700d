"""The order of one seat's moves, with no socket and no store."""

from dataclasses import replace

import pytest

from kabal_server.play.deals.deal import Deal
from kabal_server.play.races.runs import Run
from kabal_server.play.races.verdict import Verdict
from kabal_server.play.rooms import racing
from kabal_server.play.rooms.room import Member, Room
from kabal_server.play.rooms.sequencer import Sequencer

OPENS, NOW = 3000, 5000


def stored(*moves):
    return Run(moves, [1] * len(moves))


def said(replies):
    return [
        {
            "ack": lambda r: ("ack", r.number),
            "move_refused": lambda r: (r.reason, r.number),
            "table": lambda r: ("table", r.moves, r.resend),
        }[reply.type](reply)
        for reply in replies
    ]


@pytest.fixture
def unloaded():
    room = Room(code="", host="a", members={"a": Member(player="a", name="Ada", socket="n:1")})
    lineup = racing.Lineup(race="00", deal=Deal.of_seed("any"), countdown_ms=OPENS)
    return Sequencer(racing.start(room, lineup, now=0).race, 0, most_moves=4)


@pytest.fixture
def seat(unloaded):
    """With one draw stored."""
    assert said(unloaded.load(stored("d"), NOW)) == [("table", ["d"], True)]
    return unloaded


def test_no_card_comes_out_before_the_seat_opens(unloaded):
    assert unloaded.load(stored(), OPENS - 1) == []
    assert not unloaded.try_next(1, "d")
    assert said(unloaded.take(1, "d", OPENS - 1)) == [("not_started", 1)]


def test_a_move_and_its_cards_are_acknowledged_only_once_stored(seat):
    assert seat.try_next(2, "d")
    assert seat.next_batch() == (2, ["d"], False)
    assert seat.try_next(3, "d")
    (ack,) = seat.stored(NOW)
    assert (ack["number"], [slot for slot, _ in ack["cards"]]) == (2, [31, 32, 33])
    assert (seat.standing.moves, seat.is_idle) == (2, False)


@pytest.mark.parametrize("spelling", ["d", "D"])
def test_a_repeat_is_acknowledged_again_and_played_once(seat, spelling):
    assert not seat.try_next(1, spelling)
    assert said(seat.take(1, spelling, NOW)) == [("ack", 1)]
    assert (seat.game.record, seat.next_batch()) == (["d"], None)


def test_moves_behind_a_refused_one_are_dropped_without_a_word(seat):
    assert said(seat.take(2, "junk", NOW)) == [("unreadable_move", 2), ("table", ["d"], False)]
    assert seat.take(3, "d", NOW) == []
    assert seat.try_next(2, "d")


def test_an_early_move_asks_for_those_before_it(seat):
    assert said(seat.take(3, "d", NOW)) == [("out_of_turn", 3), ("table", ["d"], True)]


def test_there_is_a_last_move(unloaded):
    unloaded.load(stored(*"dddd"), NOW)
    assert not unloaded.try_next(5, "d")
    assert said(unloaded.take(5, "d", NOW))[0] == ("too_many_moves", 5)


def test_a_racer_who_gave_up_moves_no_more(seat):
    seat.update(racing.finish(seat.race, 0, "gave_up", 10))
    assert not seat.try_next(2, "d")
    assert said(seat.take(2, "d", NOW))[0] == ("already_finished", 2)


def test_a_closed_race_takes_no_move(seat):
    seat.update(replace(seat.race, closed_at=NOW))
    assert said(seat.take(2, "d", NOW))[0] == ("race_over", 2)


@pytest.mark.parametrize(
    ("in_store", "told"),
    [
        (["d"], [("race_over", 2), ("table", ["d"], False)]),
        (["d", "d"], [("table", ["d", "d"], True)]),
    ],
    ids=["it was not stored", "a try whose reply was lost stored it"],
)
def test_the_store_is_read_before_its_refusal_is_believed(seat, in_store, told):
    seat.try_next(2, "d")
    seat.next_batch()
    assert seat.refused(Verdict.RACE_OVER) == "load"
    replies = seat.load(stored(*in_store), NOW)
    assert said(replies) == told
    assert len(replies[-1].cards) == 7 + 3 * len(in_store)


@pytest.mark.parametrize("verdict", [Verdict.SEAT_CLOSED, Verdict.OUT_OF_STEP])
def test_a_seat_that_has_gone_elsewhere_needs_a_new_connection(seat, verdict):
    seat.try_next(2, "d")
    seat.next_batch()
    seat.try_next(3, "d")
    assert (seat.refused(verdict), seat.is_idle) == ("reconnect", True)


def test_a_forgotten_game_acknowledges_nothing(seat):
    seat.try_next(2, "d")
    seat.next_batch()
    seat.forget()
    assert seat.stored(NOW) == []
    assert said(seat.load(stored("d", "d"), NOW)) == [("table", ["d", "d"], True)]
