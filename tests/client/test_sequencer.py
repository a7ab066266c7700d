import json

import msgpack
import pytest

from kabal_client.sequencer import Sequencer
from kabal_protocol.moves import DRAW, MOVE_NAMED
from kabal_protocol.wire.events import Ack, TableState
from kabal_protocol.wire.frames import read_event
from kabal_protocol.wire.shapes import Rules
from scripts.conversations import CONVERSATIONS


@pytest.mark.parametrize("talk", json.loads(CONVERSATIONS.read_text()), ids=lambda t: t["name"])
def test_the_sdk_holds_each_conversation(talk):
    seat = Sequencer(talk["race"], Rules(**talk["rules"]))
    for step in talk["steps"]:
        if "play" in step:
            sent, dropped = seat.play(MOVE_NAMED[step["play"]])
        elif "hear" in step:
            sent, dropped = seat.take(read_event(msgpack.packb(step["hear"])))
        else:
            seat.disconnected()
            sent, dropped = [], None
        assert step["then"] == {
            "sends": [[move.number, move.move] for move in sent],
            "record": seat.view.record,
            "waiting": len(seat.record) - seat.stored,
            "seen": len(seat.view.seen),
            "dropped": dropped and dropped.why.reason,
        }, step


def test_a_seat_that_gets_no_table_on_rejoining_sends_its_moves_once():
    seat = Sequencer("race", Rules())
    seat.disconnected()
    assert seat.play(DRAW).send == ()
    assert [(move.number, move.move) for move in seat.rejoined().send] == [(1, "d")]
    assert seat.rejoined().send == ()


def test_a_move_of_a_card_whose_face_is_on_its_way_shows_when_the_face_comes():
    seat = Sequencer("race", Rules())
    seat.take(TableState(race="race", seat=0, moves=[], cards=[]))
    seat.play(DRAW)
    seat.play(MOVE_NAMED["AS>F"])
    assert seat.view.record == ["d"]
    seat.take(Ack(race="race", number=1, cards=[(28, "2C"), (29, "3C"), (30, "AS")]))
    assert (seat.view.record, seat.view.cards_up) == (["d", "AS>F"], 1)


def test_the_view_has_the_rules_of_the_race_also_after_moves_are_dropped():
    seat = Sequencer("race", Rules(undo=False))
    seat.play(DRAW)
    seat.drop(0, ConnectionError())
    assert (seat.record, seat.view.undo_allowed) == ([], False)
