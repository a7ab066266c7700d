"""What has been found in a text that should be one deck, before it is checked."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from kabal_protocol.bad_deck import BadDeck
from kabal_protocol.cards import CARDS, Card
from kabal_protocol.causes import Cause
from kabal_protocol.moves import COLUMNS
from kabal_protocol.notation import check_deck

COLUMN_SIZES = list(range(1, COLUMNS + 1))
IN_COLUMNS = sum(COLUMN_SIZES)
IN_STOCK = len(CARDS) - IN_COLUMNS
ABOUT_A_DECK = range(40, 65)

Label = Literal["", "stock", "talon", "played"]


class Word(NamedTuple):
    line: int
    text: str
    is_hidden: bool = False
    """Marked as lying face down."""
    label: Label = ""
    """Of the pile that starts with this word."""


class Draft(NamedTuple):
    line: int
    words: Sequence[Word] = ()
    order: Sequence[int] = range(len(CARDS))
    """For each place in a Kabal deck, which of the words goes there."""
    fault: Cause | None = None
    """What is wrong with it, whatever its words are."""

    def deck(self) -> list[Card]:
        if self.fault:
            raise BadDeck(self.fault)
        cards = check_deck(word.text for word in self.words)
        return [cards[at] for at in self.order]


def refused(line: int, code: str, **values: str | int) -> Draft:
    return Draft(line, fault=Cause(code, values))
