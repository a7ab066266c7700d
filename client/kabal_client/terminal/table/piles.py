"""The piles of the table and their keys."""

from kabal_protocol import View
from kabal_protocol.cards import SUITS
from kabal_protocol.moves import COLUMNS, FOUNDATION
from kabal_protocol.rules import Pile

Place = int
"""A column from 0 to 6, one of the foundations' `CELLS`, `WASTE` or `STOCK`."""

CELLS = range(FOUNDATION, FOUNDATION + len(SUITS))
WASTE, STOCK = CELLS.stop, CELLS.stop + 1

# Each foundation has a key of its own, so that a card comes down in two keys as well.
KEY_OF = dict(enumerate([*"1234567", *"uiop", "w", "space"]))


def loose(view: View, place: Place) -> Pile:
    """The cards of a pile that may be picked up, the deepest first."""
    if place < COLUMNS:
        return view.columns[place][view.hidden[place] :]
    if place in CELLS:
        return view.foundations[place - FOUNDATION][-1:]
    return view.waste[-1:] if place == WASTE else []
