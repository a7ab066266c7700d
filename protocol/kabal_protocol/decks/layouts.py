"""Which order a deck's cards are in, by their lines, labels and marks."""

from collections.abc import Iterator
from itertools import groupby

from kabal_protocol.cards import CARDS
from kabal_protocol.causes import Cause
from kabal_protocol.decks.draft import COLUMN_SIZES, IN_COLUMNS, IN_STOCK, Draft, Word
from kabal_protocol.moves import COLUMNS
from kabal_protocol.notation import card_named, items_of

_HIDDEN_IN_COLUMNS = [row < size - 1 for size in COLUMN_SIZES for row in range(size)]
_TALON_FIRST = [*range(IN_STOCK, len(CARDS)), *range(IN_STOCK)]
_BETWEEN_PILES = ("|", ";", ",", "]", ")")
_LONGEST_DECK = 2000


def draft_of(words: list[Word], lines: list[str]) -> Draft:
    """In Kabal's order or PySol's. Any other would be played as another deal, with no warning."""
    draft = Draft(words[0].line, words)
    hidden = [word.is_hidden for word in words]
    if any(word.label == "played" for word in words):
        return draft._replace(fault=Cause("game_begun"))
    if len(words) != len(CARDS):
        return draft  # Its count is the better complaint.
    if words[0].label == "talon" and hidden[IN_STOCK:] == _HIDDEN_IN_COLUMNS:
        return draft._replace(order=_TALON_FIRST)
    if any(hidden) and hidden[:IN_COLUMNS] != _HIDDEN_IN_COLUMNS:
        return draft._replace(fault=Cause("hidden_marks"))
    stock_starts = [at for at, word in enumerate(words) if word.label]
    is_stock_misplaced = stock_starts and stock_starts[0] != IN_COLUMNS
    if is_stock_misplaced or any(map(_is_another_order, _pile_sizes(words, lines))):
        return draft._replace(fault=Cause("other_order"))
    return draft


def _pile_sizes(words: list[Word], lines: list[str]) -> Iterator[list[int]]:
    """By each thing that may part the piles."""
    yield [len([*row]) for _, row in groupby(words, key=lambda word: word.line)]
    # Longer lines hold many decks, and would be gone through again for each.
    text = "\n".join(lines) if sum(map(len, lines)) <= _LONGEST_DECK else ""
    for mark in _BETWEEN_PILES:
        if 0 < text.count(mark) < IN_COLUMNS:
            sizes = (sum(map(_is_card, items_of(pile))) for pile in text.split(mark))
            yield [size for size in sizes if size]


def _is_card(item: str) -> bool:
    return card_named(item) is not None


def _is_another_order(sizes: list[int]) -> bool:
    """The columns come after something else, or from the right, or the table is given in rows."""
    sevens = [sizes[at : at + COLUMNS] for at in range(len(sizes))]
    is_stock_first = sizes == [IN_STOCK, IN_COLUMNS] or COLUMN_SIZES in sevens[1:]
    return is_stock_first or COLUMN_SIZES[::-1] in sevens
