"""One race as this client knows it: the acknowledged moves, the waiting ones and the view."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from kabal_protocol import IllegalMove, Move, View
from kabal_protocol.moves import MOVE_NAMED
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.events import Ack, MoveRefused, TableState
from kabal_protocol.wire.requests import PlayMove


class Seat:
    def __init__(self, race: str, undo: bool, send: Callable[[PlayMove], None]) -> None:
        self.race = race
        self._send = send
        self.moves: list[Move] = []
        self._waiting: deque[tuple[Move, asyncio.Future[None]]] = deque()
        self.view = View(undo=undo)
        """With the waiting moves played, as far as they can be predicted."""
        self.is_dealt = False
        self._is_in_step = True
        """False from a lost connection until we know what the server has."""

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def play(self, move: Move) -> asyncio.Future[None]:
        stored: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((move, stored))
        if self._is_in_step:
            number = len(self.moves) + len(self._waiting)
            self._send(PlayMove(race=self.race, number=number, move=move))
        self._predict()
        return stored

    def link_lost(self) -> None:
        self._is_in_step = False

    def link_mended(self) -> None:
        """A seat that is not open gets no snapshot, and the server is to say why."""
        if not self._is_in_step:
            self._send_from(len(self.moves))

    def take_ack(self, ack: Ack) -> None:
        self.view.learn(ack.cards)
        self._acknowledge(ack.number)
        self._predict()

    def take_snapshot(self, table: TableState) -> None:
        self.is_dealt = True
        self.view.learn(table.cards)
        if table.moves == self._record()[: len(table.moves)]:
            self._acknowledge(len(table.moves))
            if table.resend:
                self._send_from(len(table.moves))
        else:
            self.moves = [MOVE_NAMED[move] for move in table.moves]
            self._is_in_step = True
            self.drop_waiting(Refused(Reason.OUT_OF_TURN, "the game has moved on elsewhere"))
        self._predict()

    def take_refusal(self, refused: MoveRefused) -> None:
        number, refusal = refused.number, Refused(refused.reason, refused.detail)
        # A move that was sent twice is refused twice, and by then another may have its number.
        if self._record()[number - 1 : number] == [refused.move]:
            # Acknowledged moves are refused only when a failover lost them and the race is over.
            del self.moves[number - 1 :]
            self.drop_waiting(refusal, keep=max(0, number - 1 - len(self.moves)))

    def drop_waiting(self, refusal: Exception, keep: int = 0) -> None:
        while len(self._waiting) > keep:
            _, stored = self._waiting.pop()
            if not stored.done():
                stored.set_exception(refusal)
        self.view = View(self.view.cards_seen(), undo=self.view.undo_allowed)
        self._predict()

    def _record(self) -> list[Move]:
        return self.moves + [move for move, _ in self._waiting]

    def _acknowledge(self, count: int) -> None:
        while len(self.moves) < count and self._waiting:
            move, stored = self._waiting.popleft()
            self.moves.append(move)
            if not stored.done():
                stored.set_result(None)

    def _send_from(self, count: int) -> None:
        self._is_in_step = True
        for number, move in enumerate(self._record()[count:], start=count + 1):
            self._send(PlayMove(race=self.race, number=number, move=move))

    def _predict(self) -> None:
        played = len(self.view.record)
        if self.is_dealt and played < len(self.moves) + len(self._waiting):
            with suppress(IllegalMove):  # It may name a card whose face is on its way.
                for move in self._record()[played:]:
                    self.view.play(move)
