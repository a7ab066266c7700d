"""A seat's moves as futures, each of which ends when its move is stored or dropped."""

import asyncio
from collections import deque
from collections.abc import Callable

from kabal_client.sequencer import Outcome, Sequencer
from kabal_protocol import Move, View
from kabal_protocol.wire.events import Ack, MoveRefused, TableState
from kabal_protocol.wire.requests import PlayMove
from kabal_protocol.wire.shapes import Rules


class Seat:
    def __init__(self, race: str, rules: Rules, send: Callable[[PlayMove], None]) -> None:
        self.race = race
        self._sequencer = Sequencer(race, rules)
        self._send = send
        self._waiting: deque[tuple[int, asyncio.Future[None]]] = deque()
        """The last moves of the record, by number: those that were never acknowledged."""

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    @property
    def moves(self) -> list[Move]:
        """The acknowledged ones, with any that are being sent again after a failover."""
        record = self._sequencer.record
        return record[: len(record) - self.waiting]

    @property
    def view(self) -> View | None:
        return self._sequencer.view if self._sequencer.is_dealt else None

    def play(self, move: Move) -> asyncio.Future[None]:
        stored: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((len(self._sequencer.record) + 1, stored))
        self._carry_out(self._sequencer.play(move))
        return stored

    def take(self, event: Ack | TableState | MoveRefused) -> None:
        self._carry_out(self._sequencer.take(event))

    def disconnected(self) -> None:
        self._sequencer.disconnected()

    def rejoined(self) -> None:
        self._carry_out(self._sequencer.rejoined())

    def drop_waiting(self, why: Exception) -> None:
        self._carry_out(self._sequencer.drop(len(self.moves), why))

    def _carry_out(self, outcome: Outcome) -> None:
        waiting, dropped = self._waiting, outcome.dropped
        while dropped and waiting and waiting[-1][0] > dropped.kept:
            if not (future := waiting.pop()[1]).done():
                future.set_exception(dropped.why)
        while waiting and waiting[0][0] <= self._sequencer.stored:
            if not (future := waiting.popleft()[1]).done():
                future.set_result(None)
        for move in outcome.send:
            self._send(move)
