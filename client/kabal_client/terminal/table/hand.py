"""The player's wishes, turned into moves in the order meant and never waiting for the network.

A fast player may reach for a card whose face is still on its way from the
server. That wish waits for the face, and later ones wait behind it.
"""

import asyncio
from collections import deque
from collections.abc import Callable

from kabal_client import Player, Refused
from kabal_client.terminal.phrases import fault_in_words
from kabal_client.terminal.table.meaning import Objection, awaits_a_face, best_move, move_to
from kabal_client.terminal.table.piles import CELLS, STOCK, WASTE, Place, loose
from kabal_client.wording import t
from kabal_protocol import Move, View
from kabal_protocol.moves import DRAW, FOUNDATION, RESTART, UNDO
from kabal_protocol.reasons import Reason
from kabal_protocol.rules import Slot
from kabal_protocol.tips import finishing_moves, safe_moves_up

PATIENCE_SECONDS = 3
"""Longer than any usable connection needs. After it, the rest of the table is held up no more."""

Wish = Callable[[View], list[Move]]


class Hand:
    def __init__(self, player: Player, say: Callable[[str], None]) -> None:
        self._player = player
        self._say = say
        self.held: Place | None = None
        """The pile that a key has picked up."""
        self._wishes: deque[Wish] = deque()
        self._patience: asyncio.TimerHandle | None = None
        self._is_sweeping = False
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

        def wish(view: View) -> list[Move]:
            if source == STOCK:
                return [DRAW]
            slots = loose(view, source) if slot is None else [slot]
            if target is None:
                return [best_move(view, slots)]
            return [move_to(view, slots, min(target, FOUNDATION))]

        self._wish(wish)

    def undo(self) -> None:
        """Take back the last thing that the player did, which may be a wish that still waits."""
        if self._wishes:
            self._wishes.pop()
            self.carry_on()
        else:
            self._wish(lambda _: [UNDO])

    def restart(self) -> None:
        self._wishes.clear()
        self._wish(lambda _: [RESTART])

    def send_safe_cards_up(self) -> None:
        def wish(view: View) -> list[Move]:
            moves = safe_moves_up(view)
            if not moves and not awaits_a_face(view):
                raise Objection("table.nothing_safe")
            self._is_sweeping = True
            return moves

        self._wish(wish)

    def carry_on(self) -> None:
        """Do whatever has become possible. Call it whenever the game has changed."""
        view = self._player.view
        if view is None or self._player.room is None:
            return
        while self._wishes and not view.won:
            if not self._grant(self._wishes[0], view):
                loop = asyncio.get_running_loop()
                self._patience = self._patience or loop.call_later(PATIENCE_SECONDS, self._give_in)
                return
            self._wishes.popleft()
            self._reset_patience()
        self._reset_patience()
        # After a refusal the same burst would only be refused again, for ever.
        if not self._was_refused:
            if self._is_sweeping:
                self._send(safe_moves_up(view))
                self._is_sweeping = awaits_a_face(view)
            self._send(finishing_moves(view) or [])

    def let_go(self) -> None:
        self._wishes.clear()
        self._reset_patience()

    def _wish(self, wish: Wish) -> None:
        self.held = None
        if self._player.view:
            self._was_refused = False
            self._wishes.append(wish)
            self.carry_on()

    def _grant(self, wish: Wish, view: View) -> bool:
        """False when the wish has to wait for a face."""
        self._is_sweeping = False
        try:
            moves = wish(view)
            trial = view.view()
            for move in moves:
                trial.play(move)
            self._send(moves)
        except Objection as objection:
            self._say(t(str(objection)))
        except Refused as refusal:
            if refusal.reason == Reason.CARD_NOT_SEEN:
                return False
            self._say(fault_in_words(refusal))
        return True

    def _give_in(self) -> None:
        """Give up on the cards that have no face, and do the rest."""
        wishes = list(self._wishes)
        self.let_go()
        if view := self._player.view:
            for wish in wishes:
                self._grant(wish, view)
        self._say(t("table.face_late"))

    def _reset_patience(self) -> None:
        if self._patience:
            self._patience.cancel()
        self._patience = None

    def _send(self, moves: list[Move]) -> None:
        for move in moves:
            self._player.queue(move).add_done_callback(self._hear_answer)

    def _hear_answer(self, stored: asyncio.Future[None]) -> None:
        if fault := stored.exception():
            self._was_refused = True
            self.let_go()
            self._say(fault_in_words(fault))
