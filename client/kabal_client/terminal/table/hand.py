"""The player's intents, turned into moves in order and without waiting for the network.

A fast player may reach for a card whose face is still on its way from the
server. That intent waits for the face, and later ones wait behind it.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from kabal_client import Refused
from kabal_client.terminal.phrases import fault_in_words
from kabal_client.terminal.table.meaning import NoMove, awaits_a_face, best_move, move_to
from kabal_client.terminal.table.piles import CELLS, STOCK, WASTE, Place, loose
from kabal_client.wording import t
from kabal_protocol import Move, View
from kabal_protocol.moves import DRAW, FOUNDATION, RESTART, UNDO
from kabal_protocol.reasons import Reason
from kabal_protocol.rules import Slot
from kabal_protocol.tips import finishing_moves, safe_moves_up

PATIENCE_SECONDS = 3
"""Longer than any usable connection needs. After it, the rest of the table is held up no more."""

Intent = Callable[[View], list[Move]]


class Playing(Protocol):
    """A `Player`, or a game that the terminal holds itself."""

    @property
    def view(self) -> View | None: ...

    def queue(self, move: str) -> asyncio.Future[None]: ...


class Hand:
    def __init__(self, player: Playing, say: Callable[[str], None]) -> None:
        self._player = player
        self._say = say
        self.held: Place | None = None
        """The pile that a key has picked up."""
        self._intents: deque[Intent] = deque()
        self._timer: asyncio.TimerHandle | None = None
        self._is_sending_up = False
        """Sending up safe cards goes on as the cards beneath them show their faces."""
        self._was_refused = False

    def choose(self, place: Place) -> None:
        """Pick up a pile, or put down on it. The same pile twice plays it to the best place."""
        held, self.held = self.held, None
        if place in (STOCK, held):
            self.play(place)
        elif held is None or place == WASTE or (held in CELLS and place in CELLS):
            self.held = place
        else:
            self.play(held, place)

    def put_back(self) -> None:
        self.held = None

    def send_up(self) -> None:
        if self.held is None:
            self._say(t("terminal.pick_first"))
        else:
            self.play(self.held, FOUNDATION)

    def play(self, source: Place, target: Place | None = None, slot: Slot | None = None) -> None:
        """Play from a pile, or that very card of it, to a target or else to the best place."""

        def intent(view: View) -> list[Move]:
            if source == STOCK:
                return [DRAW]
            slots = loose(view, source) if slot is None else [slot]
            if target is None:
                return [best_move(view, slots)]
            return [move_to(view, slots, min(target, FOUNDATION))]

        self._add(intent)

    def undo(self) -> None:
        """Take back the last thing that the player did, which may be an intent that still waits."""
        if self._intents:
            self._intents.pop()
            self.advance()
        else:
            self._add(lambda _: [UNDO])

    def restart(self) -> None:
        self._intents.clear()
        self._add(lambda _: [RESTART])

    def send_safe_cards_up(self) -> None:
        def intent(view: View) -> list[Move]:
            moves = safe_moves_up(view)
            if not moves and not awaits_a_face(view):
                raise NoMove("table.nothing_safe")
            self._is_sending_up = True
            return moves

        self._add(intent)

    def advance(self) -> None:
        """Do whatever has become possible. Call it whenever the game has changed."""
        view = self._player.view
        if view is None:
            return
        while self._intents and not view.won:
            if not self._try_to_play(self._intents[0], view):
                loop = asyncio.get_running_loop()
                self._timer = self._timer or loop.call_later(PATIENCE_SECONDS, self._stop_waiting)
                return
            self._intents.popleft()
            self._cancel_timer()
        self._cancel_timer()
        # After a refusal the same burst would only be refused again, for ever.
        if self._was_refused:
            return
        with suppress(Refused):  # The player has just left the room.
            if self._is_sending_up:
                while moves := safe_moves_up(view):  # A held game shows each face at once.
                    self._send(moves)
                self._is_sending_up = awaits_a_face(view)
            self._send(finishing_moves(view) or [])

    def clear(self) -> None:
        self._intents.clear()
        self._cancel_timer()

    def _add(self, intent: Intent) -> None:
        self.held = None
        if self._player.view:
            self._was_refused = False
            self._intents.append(intent)
            self.advance()

    def _try_to_play(self, intent: Intent, view: View) -> bool:
        """False when the intent has to wait for a face."""
        self._is_sending_up = False
        try:
            moves = intent(view)
            trial = view.view()
            for move in moves:
                trial.play(move)
            self._send(moves)
        except NoMove as no_move:
            self._say(t(str(no_move)))
        except Refused as refusal:
            if refusal.reason == Reason.CARD_NOT_SEEN:
                return False
            self._say(fault_in_words(refusal))
        return True

    def _stop_waiting(self) -> None:
        """Give up on the cards that have no face, and do the rest."""
        intents = list(self._intents)
        self.clear()
        if view := self._player.view:
            for intent in intents:
                self._try_to_play(intent, view)
        self._say(t("table.face_late"))

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _send(self, moves: list[Move]) -> None:
        for move in moves:
            self._player.queue(move).add_done_callback(self._on_answer)

    def _on_answer(self, stored: asyncio.Future[None]) -> None:
        if fault := stored.exception():
            self._was_refused = True
            self.clear()
            self._say(fault_in_words(fault))
