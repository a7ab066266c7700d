"""Writes the conversations that hold the SDK and the page to "Moves" in docs/protocol.md.

    python scripts/conversations.py

The file is a list of conversations, each with one seat that starts with no cards:

    {"name": "…", "race": "…", "rules": {…}, "steps": [{…}, …]}

A step has one of these:

    "play": "AH>F"   The player makes this move, which is legal on the table that they see.
    "hear": {…}      This `table`, `ack` or `move_refused` arrives, just as on the wire.
    "cut": true      The connection is lost. It is back with the next `table`.

and "then", which is what must hold after it:

    "sends"    The [number, move] pairs that this step made the client send, in order.
    "record"   The moves that the player sees as made.
    "waiting"  How many of those the server is not known to have.
    "seen"     How many cards the client knows.
    "dropped"  Null, or why this step took back moves of the player's: the refusal's reason,
               or "out_of_turn" when the stored game had gone another way.

Each outcome below is written out from the protocol's rules, and none is taken from a client.
tests/client/test_conversations.py checks that a real server says what is heard here.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from kabal_protocol import deal
from kabal_protocol.reasons import Reason
from kabal_protocol.wire.events import Ack, MoveRefused, TableState
from kabal_protocol.wire.shapes import Rules

CONVERSATIONS = Path(__file__).parent.parent / "client/web/src/game/rules/conversations.json"
SEED = "conversation 23"
"""`AH>F`, `AC>F` and `AS>F` are all open from the start. The last two turn a card."""
RACE = "0123456789abcdef"
RULES = Rules()


def turned_by(moves: list[str]) -> list[tuple[int, str]]:
    return [*RULES.game(deal(SEED), moves).cards_seen()]


class Script:
    """The steps of one conversation. `record` stays as it was unless a step gives it."""

    def __init__(self) -> None:
        self.steps: list[dict[str, Any]] = []
        self._record: list[str] = []
        self._seen: set[int] = set()
        self.table("", waiting=0)

    def play(self, move: str, *, waiting: int, sent: bool = True) -> None:
        self._record = [*self._record, move]
        self._step({"play": move}, waiting, sends=f"{len(self._record)}:{move}" if sent else "")

    def cut(self, *, waiting: int) -> None:
        self._step({"cut": True}, waiting)

    def table(self, stored: str, *, resend: bool = True, **then: Any) -> None:
        moves = stored.split()
        cards = turned_by(moves)
        self._hear(TableState(race=RACE, seat=0, moves=moves, cards=cards, resend=resend), **then)

    def ack(self, stored: str, *, repeat_of: int | None = None, **then: Any) -> None:
        """Of the last stored move, with the cards that it turned; or of a repeat, with all."""
        moves = stored.split()
        cards = turned_by(moves)[0 if repeat_of else len(turned_by(moves[:-1])) :]
        self._hear(Ack(race=RACE, number=repeat_of or len(moves), cards=cards), **then)

    def refuse(self, number: int, move: str, reason: Reason, **then: Any) -> None:
        self._hear(MoveRefused(race=RACE, number=number, move=move, reason=reason), **then)

    def _hear(self, event: Ack | MoveRefused | TableState, **then: Any) -> None:
        if not isinstance(event, MoveRefused):
            self._seen |= {slot for slot, _ in event.cards}
        self._step({"hear": event.model_dump()}, **then)

    def _step(
        self,
        step: dict[str, Any],
        waiting: int,
        sends: str = "",
        record: str | None = None,
        dropped: Reason | None = None,
    ) -> None:
        self._record = self._record if record is None else record.split()
        pairs = [[int(n), move] for n, move in (sent.split(":") for sent in sends.split())]
        then = {"sends": pairs, "record": self._record, "waiting": waiting}
        self.steps.append(step | {"then": then | {"seen": len(self._seen), "dropped": dropped}})


_WRITERS: list[Callable[[Script], None]] = []
conversation = _WRITERS.append


@conversation
def moves_do_not_wait_for_one_another(s: Script) -> None:
    s.play("AC>F", waiting=1)
    s.play("d", waiting=2)
    s.play("AH>F", waiting=3)
    s.ack("AC>F", waiting=2)
    s.ack("AC>F d", waiting=1)
    s.ack("AC>F d AH>F", waiting=0)


@conversation
def a_refusal_drops_the_move_and_those_behind_it(s: Script) -> None:
    s.play("d", waiting=1)
    s.ack("d", waiting=0)
    s.play("AC>F", waiting=1)
    s.play("AH>F", waiting=2)
    s.refuse(2, "AC>F", Reason.RACE_OVER, waiting=0, record="d", dropped=Reason.RACE_OVER)
    s.table("d", resend=False, waiting=0)


@conversation
def a_move_made_since_a_refusal_is_not_sent_twice(s: Script) -> None:
    reason = Reason.TOO_MANY_MOVES
    s.play("d", waiting=1)
    s.play("AC>F", waiting=2)
    s.ack("d", waiting=1)
    s.refuse(2, "AC>F", reason, waiting=0, record="d", dropped=reason)
    s.play("AH>F", waiting=1)
    s.table("d", resend=False, waiting=1)
    s.refuse(2, "AH>F", reason, waiting=0, record="d", dropped=reason)
    s.table("d", resend=False, waiting=0)


@conversation
def a_stale_refusal_leaves_the_move_that_now_has_its_number(s: Script) -> None:
    reason = Reason.TOO_MANY_MOVES
    s.play("d", waiting=1)
    s.ack("d", waiting=0)
    s.play("AC>F", waiting=1)
    s.table("d", waiting=1, sends="2:AC>F")
    s.refuse(2, "AC>F", reason, waiting=0, record="d", dropped=reason)
    s.table("d", resend=False, waiting=0)
    s.play("AH>F", waiting=1)
    s.refuse(2, "AC>F", reason, waiting=1)
    s.table("d", resend=False, waiting=1)
    s.refuse(2, "AH>F", reason, waiting=0, record="d", dropped=reason)
    s.table("d", resend=False, waiting=0)


@conversation
def a_second_refusal_of_a_dropped_move_changes_nothing(s: Script) -> None:
    s.play("d", waiting=1)
    s.table("", waiting=1, sends="1:d")
    s.refuse(1, "d", Reason.RACE_OVER, waiting=0, record="", dropped=Reason.RACE_OVER)
    s.table("", resend=False, waiting=0)
    s.refuse(1, "d", Reason.RACE_OVER, waiting=0)
    s.table("", resend=False, waiting=0)


@conversation
def a_table_has_the_rest_sent_again_and_repeats_count_once(s: Script) -> None:
    s.play("AC>F", waiting=1)
    s.play("d", waiting=2)
    s.table("", waiting=2, sends="1:AC>F 2:d")
    s.ack("AC>F", waiting=1)
    s.ack("AC>F d", waiting=0)
    s.play("AH>F", waiting=1)
    s.ack("AC>F d", repeat_of=1, waiting=1)
    s.ack("AC>F d", repeat_of=2, waiting=1)
    s.ack("AC>F d AH>F", waiting=0)


@conversation
def a_cut_loses_a_move_on_its_way_and_holds_back_later_ones(s: Script) -> None:
    s.play("d", waiting=1)
    s.ack("d", waiting=0)
    s.play("AC>F", waiting=1)
    s.cut(waiting=1)
    s.play("AH>F", waiting=2, sent=False)
    s.table("d", waiting=2, sends="2:AC>F 3:AH>F")
    s.ack("d AC>F", waiting=1)
    s.ack("d AC>F AH>F", waiting=0)


@conversation
def a_cut_loses_an_acknowledgement_and_the_table_stands_for_it(s: Script) -> None:
    s.play("AC>F", waiting=1)
    s.play("d", waiting=2)
    s.cut(waiting=2)
    s.table("AC>F d", waiting=0)
    s.play("AS>F", waiting=1)
    s.ack("AC>F d AS>F", waiting=0)


@conversation
def a_failover_loses_acknowledged_moves_and_they_are_sent_again(s: Script) -> None:
    s.play("d", waiting=1)
    s.play("AC>F", waiting=2)
    s.ack("d", waiting=1)
    s.ack("d AC>F", waiting=0)
    s.cut(waiting=0)
    s.play("AH>F", waiting=1, sent=False)
    s.table("d", waiting=2, sends="2:AC>F 3:AH>F")
    s.ack("d AC>F", waiting=1)
    s.ack("d AC>F AH>F", waiting=0)


@conversation
def a_failover_as_the_race_ends_takes_back_acknowledged_moves(s: Script) -> None:
    s.play("d", waiting=1)
    s.play("AC>F", waiting=2)
    s.ack("d", waiting=1)
    s.ack("d AC>F", waiting=0)
    s.cut(waiting=0)
    s.table("d", waiting=1, sends="2:AC>F")
    s.refuse(2, "AC>F", Reason.RACE_OVER, waiting=0, record="d", dropped=Reason.RACE_OVER)
    s.table("d", resend=False, waiting=0)


@conversation
def a_move_that_came_too_early_is_kept_and_sent_again(s: Script) -> None:
    s.play("d", waiting=1)
    s.play("AC>F", waiting=2)
    s.refuse(2, "AC>F", Reason.OUT_OF_TURN, waiting=2)
    s.table("", waiting=2, sends="1:d 2:AC>F")
    s.ack("d", waiting=1)
    s.ack("d AC>F", waiting=0)


@conversation
def another_device_has_played_on_from_our_record(s: Script) -> None:
    s.play("d", waiting=1)
    s.cut(waiting=1)
    s.table("d AS>F d", waiting=0, record="d AS>F d")
    s.play("AH>F", waiting=1)
    s.ack("d AS>F d AH>F", waiting=0)


@conversation
def another_device_has_played_otherwise_and_our_moves_are_dropped(s: Script) -> None:
    s.play("d", waiting=1)
    s.ack("d", waiting=0)
    s.cut(waiting=0)
    s.play("AC>F", waiting=1, sent=False)
    s.play("AH>F", waiting=2, sent=False)
    s.table("d AS>F", waiting=0, record="d AS>F", dropped=Reason.OUT_OF_TURN)
    s.play("AH>F", waiting=1)
    s.ack("d AS>F AH>F", waiting=0)


def conversations() -> str:
    """The file's text, with a step a line."""
    written = []
    for write in _WRITERS:
        write(script := Script())
        head = {"name": write.__name__.replace("_", " "), "race": RACE, "rules": RULES.model_dump()}
        steps = ",\n".join(f"  {json.dumps(step)}" for step in script.steps)
        written.append(f'{json.dumps(head)[:-1]}, "steps": [\n{steps}\n]}}')
    return "[\n" + ",\n".join(written) + "\n]\n"


if __name__ == "__main__":
    CONVERSATIONS.write_text(conversations())
