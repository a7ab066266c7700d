"""Where each card lies, in the characters of a terminal."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from textual.geometry import Offset, Region, Size

from kabal_client.terminal.table.piles import CELLS, STOCK, WASTE, Place
from kabal_protocol import View
from kabal_protocol.cards import KING
from kabal_protocol.moves import COLUMNS
from kabal_protocol.rules import Slot

_LONGEST_COLUMN = 1 + KING
"""In rows: one for all the hidden cards, and one for each card of a whole run."""
_FAN_STEP = 4


class Spot(NamedTuple):
    """A card, or a marked cell. Later spots cover earlier ones."""

    place: Place
    region: Region
    shows: Literal["face", "back", "cell"]
    slot: Slot | None = None
    pile: int = 0
    """How many cards a back stands for, when it says so."""


class Layout:
    def __init__(self, size: Size) -> None:
        self.size = size
        self.card, self._gap = _card_for(size)
        self._left = max(0, size.width - COLUMNS * self._pitch + self._gap) // 2
        spare = size.height - (2 + self.card.height + _LONGEST_COLUMN)
        self._top = 1 + (spare > 2)
        self._column_top = self._top + self.card.height + 1 + (spare > 0)
        self.is_cramped = spare < 0 or size.width < COLUMNS * self._pitch - self._gap

    def corner_of(self, place: Place) -> Offset:
        """Where a pile starts. Its key is written in the row above."""
        if place < COLUMNS:
            return Offset(self._left + place * self._pitch, self._column_top)
        across = {STOCK: 0, WASTE: 1}.get(place, COLUMNS - CELLS.stop + place)
        return Offset(self._left + across * self._pitch, self._top)

    def place_at(self, point: Offset) -> Place | None:
        across = (point.x - self._left + self._gap // 2) // self._pitch
        if not 0 <= across < COLUMNS:
            return None
        return across if point.y >= self._column_top - 1 else (STOCK, WASTE, WASTE, *CELLS)[across]

    def spots(self, view: View) -> Iterator[Spot]:
        if view.stock:
            yield Spot(STOCK, self._region(STOCK), "back", pile=len(view.stock))
        else:
            yield Spot(STOCK, self._region(STOCK), "cell")
        for index, slot in enumerate(view.waste[-view.draw :]):
            yield Spot(WASTE, self._region(WASTE, right=index * _FAN_STEP), "face", slot)
        for cell, pile in zip(CELLS, view.foundations, strict=True):
            region = self._region(cell)
            yield Spot(cell, region, "face", pile[-1]) if pile else Spot(cell, region, "cell")
        for column in range(COLUMNS):
            yield from self._column(column, view.hidden[column], view.columns[column])

    def _column(self, place: Place, hidden: int, slots: list[Slot]) -> Iterator[Spot]:
        rows = self.size.height - self._column_top
        face_up = slots[hidden:]
        # A long column first gives up its spacing, and then shows its hidden cards as one.
        is_roomy = self.card.height > 5 and hidden + 2 * len(face_up) + self.card.height <= rows
        is_squeezed = hidden > 1 and len(slots) - 1 + self.card.height > rows
        backs = 1 if is_squeezed else hidden
        for row in range(backs):
            yield Spot(place, self._region(place, down=row), "back", pile=is_squeezed * hidden)
        for index, slot in enumerate(face_up):
            down = backs + index * (2 if is_roomy else 1)
            yield Spot(place, self._region(place, down=down), "face", slot)

    def _region(self, place: Place, right: int = 0, down: int = 0) -> Region:
        return Region(*(self.corner_of(place) + Offset(right, down)), *self.card)

    @property
    def _pitch(self) -> int:
        return self.card.width + self._gap


def _card_for(size: Size) -> tuple[Size, int]:
    """The largest card, and the gap beside it, with which the longest column still fits."""
    for card, gap in ((Size(11, 7), 2), (Size(9, 5), 2), (Size(9, 5), 1)):
        is_wide_enough = COLUMNS * (card.width + gap) <= size.width
        if is_wide_enough and 2 * card.height + _LONGEST_COLUMN <= size.height:
            return card, gap
    return Size(7, 3), 1
