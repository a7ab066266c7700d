"""The 156 digits of Klondike-Solver and MinimalKlondike: a rank in two, then a suit in one."""

import re
from itertools import groupby

from kabal_protocol.cards import CARDS
from kabal_protocol.decks.draft import IN_COLUMNS, Draft, Word, refused
from kabal_protocol.moves import COLUMNS
from kabal_protocol.notation import items_of

_CARD_WRITTEN = {f"{card.rank:02}{card.suit + 1}": card for card in CARDS}
_DIGITS_A_DECK = 3 * len(CARDS)
_FEWEST_DIGITS = 100
"""Fewer are some other number."""
_LONG_NUMBER = re.compile(rf"[0-9]{{{_FEWEST_DIGITS},}}")
_ONLY_NUMBERS = re.compile(r"[0-9]{3,}( [0-9]{3,})*( [0-9]+)?")

_DEALT = [(column, row) for row in range(COLUMNS) for column in range(row, COLUMNS)]
_ORDER = [*map(_DEALT.index, sorted(_DEALT)), *range(IN_COLUMNS, len(CARDS))]
"""The columns are dealt row by row from the left."""


def take_digits(lines: list[str]) -> tuple[list[Draft], list[str]]:
    """The decks that are written in digits, and the lines with those blanked."""
    drafts: list[Draft] = []
    rest = [*lines]
    numbered = enumerate(map(_digits_on, lines))
    for _, run in groupby(numbered, key=lambda row: (len(row[1]) < _FEWEST_DIGITS, not row[1])):
        rows = [*run]
        # Short lines that follow one another are one number, wrapped.
        is_wrapped = len(rows[0][1]) < _FEWEST_DIGITS
        for part in [rows] if is_wrapped else [[row] for row in rows]:
            digits = "".join(digits for _, digits in part)
            if len(digits) >= _FEWEST_DIGITS:
                drafts += drafts_of_digits(digits, part[0][0] + 1)
                for at, _ in part:
                    rest[at] = ""
    return drafts, rest


def drafts_of_digits(digits: str, line: int) -> list[Draft]:
    if len(digits) % _DIGITS_A_DECK:
        return [refused(line, "digit_count", count=len(digits))]
    words = [Word(line, _CARD_WRITTEN.get(card, card)) for card in re.findall("...", digits)]
    size = len(CARDS)
    return [Draft(line, words[at : at + size], _ORDER) for at in range(0, len(words), size)]


def is_long_number(text: str) -> bool:
    return bool(_LONG_NUMBER.fullmatch(text))


def _digits_on(line: str) -> str:
    if not re.search("[0-9]{3}", line):
        return ""
    items = " ".join(items_of(line))
    if long_numbers := _LONG_NUMBER.findall(items):
        return "".join(long_numbers)  # Whatever else is there, such as an id, is passed over.
    return items.replace(" ", "") if _ONLY_NUMBERS.fullmatch(items) else ""
