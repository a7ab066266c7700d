"""Keeps one seat's moves in step with the server's, by "Moves" in docs/protocol.md.

It has no I/O: each method takes in what happened, and returns what to do about it.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from kabal_protocol import IllegalMove, Move
from kabal_protocol.moves import MOVE_NAMED
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.events import Ack, MoveRefused, TableState
from kabal_protocol.wire.requests import PlayMove
from kabal_protocol.wire.shapes import Rules


class Dropped(NamedTuple):
    """The record has lost all but its first `kept` moves."""

    kept: int
    why: Exception


class Outcome(NamedTuple):
    send: Sequence[PlayMove] = ()
    dropped: Dropped | None = None


class Sequencer:
    def __init__(self, race: str, rules: Rules) -> None:
        self.race = race
        self._rules = rules
        self.record: list[Move] = []
        """Every move that stands, stored or not."""
        self.stored = 0
        """How many of them the server has. A failover of its store can lower this."""
        self.view = rules.view()
        """With the whole record played, as far as it can be predicted."""
        self.is_dealt = False
        self._may_send = True
        """False from a lost connection until we know what the server has."""

    def play(self, move: Move) -> Outcome:
        self.record.append(move)
        self._predict()
        return self._send_from(len(self.record) - 1) if self._may_send else Outcome()

    def take(self, event: Ack | TableState | MoveRefused) -> Outcome:
        if isinstance(event, MoveRefused):
            return self._take_refusal(event)
        self.view.learn(event.cards)
        if isinstance(event, TableState):
            return self._take_snapshot(event)
        self.stored = max(self.stored, min(event.number, len(self.record)))
        self._predict()
        return Outcome()

    def disconnected(self) -> None:
        self._may_send = False

    def rejoined(self) -> Outcome:
        """A seat that is not open gets no snapshot, so its moves go for the server to say why."""
        return Outcome() if self._may_send else self._send_from(self.stored)

    def drop(self, kept: int, why: Exception) -> Outcome:
        return self._replace(self.record[:kept], Dropped(kept, why))

    def _take_snapshot(self, table: TableState) -> Outcome:
        self.is_dealt = True
        self.stored = len(table.moves)
        shared = _shared_length(self.record, table.moves)
        if shared == len(table.moves):
            self._predict()
            return self._send_from(shared) if table.resend else Outcome()
        self._may_send = True
        overtaken = Dropped(shared, Refused(Reason.OUT_OF_TURN, "the game has moved on elsewhere"))
        theirs = [MOVE_NAMED[move] for move in table.moves]
        return self._replace(theirs, overtaken if shared < len(self.record) else None)

    def _take_refusal(self, refused: MoveRefused) -> Outcome:
        # A move that was sent twice is refused twice, and by then another may have its number.
        is_stale = self.record[refused.number - 1 : refused.number] != [refused.move]
        # A move out of turn is not wrong. The snapshot that follows shows what became of it.
        if is_stale or refused.reason == Reason.OUT_OF_TURN:
            return Outcome()
        return self.drop(refused.number - 1, Refused(refused.reason, refused.detail))

    def _replace(self, record: list[Move], dropped: Dropped | None) -> Outcome:
        self.record, self.stored = record, min(self.stored, len(record))
        self.view = self._rules.view(self.view.cards_seen())
        self._predict()
        return Outcome(dropped=dropped)

    def _send_from(self, count: int) -> Outcome:
        self._may_send = True
        numbered = enumerate(self.record[count:], start=count + 1)
        return Outcome([PlayMove(race=self.race, number=n, move=move) for n, move in numbered])

    def _predict(self) -> None:
        if self.is_dealt:
            with suppress(IllegalMove):  # It may name a card whose face is on its way.
                for move in self.record[len(self.view.record) :]:
                    self.view.play(move)


def _shared_length(ours: Sequence[str], theirs: Sequence[str]) -> int:
    differences = (n for n, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b)
    return next(differences, min(len(ours), len(theirs)))
