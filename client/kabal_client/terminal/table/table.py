"""The table on screen, under the keys and the mouse."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.geometry import Offset

from kabal_client.terminal.look import Look
from kabal_client.terminal.table.hand import Hand, Playing
from kabal_client.terminal.table.layout import Layout
from kabal_client.terminal.table.picture import picture
from kabal_client.terminal.table.piles import KEY_OF, STOCK, WASTE, Place, loose
from kabal_client.terminal.widgets import Action, RichText
from kabal_client.wording import reason_text, t
from kabal_protocol import Move, View
from kabal_protocol.moves import COLUMNS, FOUNDATION
from kabal_protocol.reasons import Reason
from kabal_protocol.rules import Pile, Slot

_DOUBLE_CLICK_SECONDS = 0.3
_RIGHT_BUTTON = 3
_UNDEALT = View()


class _Drag(NamedTuple):
    place: Place
    slot: Slot | None
    """A card of a column. Elsewhere it is whichever card is on top."""


class Table(RichText):
    def __init__(self, player: Playing, look: Look, say: Callable[[str], None]) -> None:
        super().__init__(self._picture)
        self._player = player
        self._look = look
        self._say = say
        self.hand = Hand(player, say)
        self._hint: tuple[int, Move] | None = None
        self._drag: _Drag | None = None
        self._last_click = Offset(-1, -1), 0.0

    @property
    def view(self) -> View:
        return self._player.view or _UNDEALT

    def pile_keys(self) -> list[Action]:
        hand = self.hand
        return [
            *(Action(key, "", partial(hand.choose, place)) for place, key in KEY_OF.items()),
            Action("f", "", hand.send_up),
            Action("escape", "", hand.put_back),
        ]

    @property
    def hint(self) -> Move | None:
        """It lapses at the next move."""
        return self._hint[1] if self._hint and self._hint[0] == len(self.view.record) else None

    def point_at(self, move: Move) -> None:
        self.hand.put_back()
        self._hint = len(self.view.record), move

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._drag = None
        self._say("")
        place = Layout(self.size).place_at(event.offset)
        where, when = self._last_click
        if event.button == _RIGHT_BUTTON:
            self.hand.send_safe_cards_up()
        elif place is None:
            return
        elif place == STOCK or self.hand.held is not None:
            self.hand.choose(place)
        # The second half of a double click would play the card beneath.
        elif where != event.offset or event.time - when > _DOUBLE_CLICK_SECONDS:
            self._drag = self._drag_from(event.offset)
            self.capture_mouse()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.release_mouse()
        drag, self._drag = self._drag, None
        place = Layout(self.size).place_at(event.offset)
        if drag and place == drag.place:
            self._last_click = event.offset, event.time
            self.hand.play(drag.place, slot=drag.slot)
        elif drag and place is not None and place not in (WASTE, STOCK):
            self.hand.play(drag.place, place, drag.slot)
        self.screen.query(RichText).refresh()

    def on_unmount(self) -> None:
        self.hand.clear()

    def _drag_from(self, point: Offset) -> _Drag | None:
        spots = [
            spot for spot in Layout(self.size).spots(self.view) if spot.region.contains(*point)
        ]
        if not spots:
            return None
        spot = spots[-1]
        if spot.shows == "back":
            self._say(reason_text(Reason.CARD_COVERED))
            return None
        return _Drag(spot.place, spot.slot if spot.place < COLUMNS else None)

    def _picture(self) -> Text:
        layout = Layout(self.size)
        if layout.is_cramped:
            return Text(t("terminal.too_small"), "alarm", justify="center")
        slots, places = self._lit()
        return picture(self.view, layout, self._look, lit_slots=slots, lit_places=places)

    def _lit(self) -> tuple[Pile, list[Place]]:
        view = self.view
        if self.hand.held is not None:
            return loose(view, self.hand.held), [self.hand.held]
        if self._drag:
            return _run_from(view, *self._drag), [self._drag.place]
        if self.hint is None:
            return [], []
        if (card := self.hint.card) is None:
            return [], [STOCK]
        target = self.hint.target + (card.suit if self.hint.target == FOUNDATION else 0)
        for place in KEY_OF:
            for slot in loose(view, place):
                if view.faces[slot] == card:
                    return _run_from(view, place, slot), [place, target]
        return [], []


def _run_from(view: View, place: Place, slot: Slot | None) -> Pile:
    slots = loose(view, place)
    return slots[slots.index(slot) :] if slot is not None and slot in slots else slots
