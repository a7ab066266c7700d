"""Reading one deck or many from a file, in the forms that people and programs save them.

Headings, labels and numbering are passed over. That cannot change a deck
unnoticed, because what remains must be each of the 52 cards exactly once.
"""

import json
import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from kabal_protocol.cards import CARDS, Card
from kabal_protocol.moves import COLUMNS
from kabal_protocol.notation import card_named, check_deck, items_of
from kabal_protocol.rules import FIRST_STOCK_SLOT

_ABOUT_A_DECK = range(40, 65)
_LABEL = re.compile(r"^[^:#]*:")
_STOCK_LABEL = re.compile(r"\s*(stock|talon|kortstokk)\s*:", re.IGNORECASE)
# A card, or a slip of the finger that should be reported and not passed over.
_CARD_LIKE = re.compile(r"\d{1,2}[A-Za-z]|[A-Za-z][A-Za-z\d]")
_NUMBERED_ROW = re.compile(r"\d+[,;\t]")
# Byte-order marks of joined files, DOS's end of file, and a terminal's colours.
_INVISIBLE = re.compile(r"[\ufeff\x1a]|\x1b\[[\d;]*m")
_SPACE = re.compile(r"\s*")


class BadDeckFile(ValueError):
    """Its arguments are the faults, one line each."""


class _Word(NamedTuple):
    line: int
    text: str


class _Draft(NamedTuple):
    """The words that should be one deck."""

    line: int
    words: list[_Word]


def read_decks(data: bytes) -> list[list[Card]]:
    """Every deck in a file, or BadDeckFile with the line, place and cause of each bad one."""
    text = _decode(data)
    drafts = _from_json(text) or _from_text(text)
    if not drafts:
        raise BadDeckFile("there are no cards here; a deck is 52 cards such as AS 7H TD")
    decks, faults = [], []
    for number, draft in enumerate(drafts, start=1):
        try:
            decks.append(check_deck(word.text for word in draft.words))
        except ValueError as fault:
            place = re.match(r"card (\d+)", str(fault))
            line = draft.words[int(place[1]) - 1].line if place else draft.line
            which = f", deck {number}" if len(drafts) > 1 else ""
            faults.append(f"line {line}{which}: {fault}")
    if faults:
        raise BadDeckFile(*faults)
    return decks


def _decode(data: bytes) -> str:
    # json.detect_encoding knows UTF-16 and UTF-32 in any text, by their marks or zero bytes.
    # Cards read the same in the older code pages, so only a comment can lose a letter.
    text = data.decode(json.detect_encoding(data), errors="replace")
    return re.sub(r"\r\n?", "\n", _INVISIBLE.sub("", text))


def _from_json(text: str) -> list[_Draft]:
    """The decks in one JSON value or in several after each other. Empty if it is not JSON."""
    text = re.sub(r"(?m)^[ \t]*#.*", "", text)
    decoder = json.JSONDecoder()
    drafts: list[_Draft] = []
    line, end, counted = 1, 0, 0
    while (space := _SPACE.match(text, end)) and (start := space.end()) < len(text):
        line += text.count("\n", counted, start)
        counted = start
        try:
            value, end = decoder.raw_decode(text, start)
            if not isinstance(value, list | dict):
                return []
            drafts += _in_json(value, line)
        except json.JSONDecodeError as fault:
            if "{" not in text[start : fault.pos + 1]:
                return []
            raise BadDeckFile(f"line {fault.lineno}: this is not valid JSON: {fault.msg}") from None
        except RecursionError:
            raise BadDeckFile(f"line {line}: this JSON is nested too deeply") from None
    return drafts


def _in_json(value: object, line: int) -> Iterator[_Draft]:
    match value:
        case {"deck": None}:
            raise BadDeckFile(
                f'line {line}: "deck" is null; a race keeps its deck secret while '
                "its deal can still be played for rank"
            )
        case {"deck": inner} | {"decks": inner} | {"cards": inner}:
            yield from _in_json(inner, line)
        case dict():
            raise BadDeckFile(f'line {line}: this JSON object has no "deck"')
        case list() if any(map(_holds_a_deck, value)):
            for inner in value:
                yield from _in_json(inner, line)
        case _:
            text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
            yield _Draft(line, [_Word(line, item) for item in items_of(text)])


def _holds_a_deck(value: object) -> bool:
    if isinstance(value, list):
        return len(value) >= _ABOUT_A_DECK.start
    return isinstance(value, dict) or len(items_of(str(value))) >= _ABOUT_A_DECK.start


def _from_text(text: str) -> list[_Draft]:
    lines = text.split("\n")
    rows = [[_Word(at, item) for item in _cards_on(line)] for at, line in enumerate(lines, start=1)]
    groups = _grouped(rows)
    for group in groups:
        _refuse_other_orders(group, lines)
    drafts = [_Draft(group[0].line, group) for group in groups]
    if all(group[0].line == group[-1].line for group in groups):
        # Passing over a table's row that has no deck would shift every later answer.
        drafts += [
            _Draft(at, [])
            for at, (line, row) in enumerate(zip(lines, rows, strict=True), start=1)
            if not row and _NUMBERED_ROW.match(line)
        ]
    return sorted(drafts, key=lambda draft: draft.line)


def _cards_on(line: str) -> list[str]:
    """A line's words from its first card to its last. A heading has none."""
    items = items_of(line)
    if label := _LABEL.match(line):
        after = items_of(line[label.end() :])
        if sum(map(_is_card, after)) * 2 >= sum(map(_is_card, items)):
            items = after
    items = [word for item in items if (word := item.strip(".*`"))]
    cards = sum(map(_is_card, items))
    # "Saved as deck 2" holds the Ace of spades, but more that is prose.
    if cards < sum(item.isalpha() and len(item) > 2 for item in items):
        return []
    if len(exact := _span(items, _is_card)) == len(CARDS):
        return exact
    return _span(items, lambda item: _is_card(item) or _CARD_LIKE.fullmatch(item))


def _span(items: list[str], counts: Callable[[str], object]) -> list[str]:
    places = [at for at, item in enumerate(items) if counts(item)]
    return items[places[0] : places[-1] + 1] if places else []


def _is_card(item: str) -> bool:
    return card_named(item) is not None


def _grouped(rows: list[list[_Word]]) -> list[list[_Word]]:
    """Split at the boundaries that give decks, so that a short one spoils no other."""
    words = [word for row in rows for word in row]
    blocks = [[word for row in block for word in row] for _, block in groupby(rows, key=bool)]
    for candidate in ([words], rows, blocks):
        groups = [group for group in candidate if group]
        if sum(len(group) in _ABOUT_A_DECK for group in groups) * 2 >= len(groups):
            return groups
    size = len(CARDS)
    return [words[start : start + size] for start in range(0, len(words), size)]


def _refuse_other_orders(words: list[_Word], lines: list[str]) -> None:
    """The right cards in another order would be solved as another deal, with no warning."""
    rows = [(line, len(list(row))) for line, row in groupby(words, key=lambda word: word.line)]
    sizes = [size for _, size in rows]
    rows_of_table = list(range(COLUMNS, 0, -1))
    stock_first = sizes[0] == len(CARDS) - FIRST_STOCK_SLOT and _STOCK_LABEL.match(
        lines[rows[0][0] - 1]
    )
    if stock_first or rows_of_table in (sizes[:COLUMNS], sizes[-COLUMNS:]):
        raise BadDeckFile(
            f"line {rows[0][0]}: these cards seem to be in another order; write column 1 to "
            "column 7, each from its deepest card, and then the stock"
        )
