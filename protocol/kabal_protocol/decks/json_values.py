"""Decks in JSON: lists of cards, saved races, and the deals of Solvitaire and lonelybot."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise

from kabal_protocol.cards import CARDS
from kabal_protocol.decks.digits import drafts_of_digits, is_long_number
from kabal_protocol.decks.draft import (
    ABOUT_A_DECK,
    COLUMN_SIZES,
    IN_COLUMNS,
    IN_STOCK,
    Draft,
    Word,
    refused,
)
from kabal_protocol.decks.lines import read_lines
from kabal_protocol.notation import items_of

_LIST_OR_OBJECT = re.compile(r"""^(?:[ \t]*(?=[\[{])|[^#{\n]*(?=\{\s*["'“]))""", re.M)
_OBJECT = re.compile(r"""^(?:[ \t]*(?=\{)|[^#{\n]*(?=\{\s*["'“]))""", re.M)
_NEXT_VALUE = re.compile(r"[ \t,]*(?=[\[{])")
_MOST_BROKEN = 20
"""Each costs a pass over the text, so the rest of a file that has so many is given up."""
_STOCK_FROM_ITS_END = [*range(IN_COLUMNS), *reversed(range(IN_COLUMNS, len(CARDS)))]


def take_json(text: str) -> tuple[list[Draft], str]:
    """The decks in the text's JSON values, and the text with only the line breaks of those."""
    text = re.sub(r"(?m)^[ \t]*#.*", "", text)
    drafts: list[Draft] = []
    rest: list[str] = []
    opening, line, taken, broken = _LIST_OR_OBJECT, 1, 0, 0
    found = opening.search(text)
    while found:
        start = found.end()
        at = line + text.count("\n", taken, start)
        try:
            value, end = json.JSONDecoder().raw_decode(text, start)
            inside = [*_in_value(value, at)] if _holds_a_deck(value) else None
        except RecursionError:
            inside, end = [refused(at, "json_too_deep")], len(text)
        except ValueError as fault:
            inside, end = _broken(text, start, at, fault)
            broken += 1
        if inside is None:
            # A list of something else, as a pile or Python's list is. Lists are text from here.
            opening = _OBJECT
            found = opening.search(text, start + 1)
            continue
        end = end if broken < _MOST_BROKEN else len(text)
        drafts += inside
        rest += text[taken : found.start()], "\n" * text.count("\n", start, end)
        line, taken = at + text.count("\n", start, end), end
        found = _NEXT_VALUE.match(text, end) or opening.search(text, end)
    return drafts, "".join([*rest, text[taken:]])


def _broken(text: str, start: int, line: int, fault: ValueError) -> tuple[list[Draft] | None, int]:
    """The refusal of a value that is not JSON, and where the next may start."""
    stop, why = start, "a number is too long"
    if isinstance(fault, json.JSONDecodeError):
        stop, why = fault.pos, fault.msg
    if "{" not in text[start : stop + 1]:
        return None, start
    end = text.find("\n{", start)
    end = len(text) if end < 0 else end
    return [refused(line + text.count("\n", start, min(stop, end)), "bad_json", why=why)], end


def _in_value(value: object, line: int) -> Iterator[Draft]:
    if isinstance(value, dict):
        value = {re.sub("[_-]", " ", key.lower()): inner for key, inner in value.items()}
    match value:
        case {"tableau piles": piles, **others}:
            yield _solvitaire(piles, others, line)
        case {"deck": None}:
            yield refused(line, "deck_secret")
        case {"deck": inner} | {"decks": inner} | {"cards": inner}:
            yield from _in_value(inner, line)
        case dict():
            yield refused(line, "json_without_deck")
        case list() if any(map(_holds_a_deck, value)):
            for inner in value:
                yield from _in_value(inner, line)
        case str() | int() if is_long_number(digits := str(value).strip()):
            yield from drafts_of_digits(digits, line)
        case _:
            yield from _as_text(value, line)


def _as_text(value: object, line: int) -> Iterator[Draft]:
    # An item a line, so that piles in another order are noticed as they are in any text.
    rows = value if isinstance(value, list) else str(value).split("\n")
    drafts = read_lines([" ".join(map(str, r)) if isinstance(r, list) else str(r) for r in rows])
    for draft in drafts or [Draft(line)]:
        yield draft._replace(line=line, words=[word._replace(line=line) for word in draft.words])


def _holds_a_deck(value: object) -> bool:
    if isinstance(value, list) and any(map(_holds_a_deck, value)):
        return True
    items = items_of(str(value))
    return (
        isinstance(value, dict)
        or len(items) >= ABOUT_A_DECK.start
        or any(map(is_long_number, items))
    )


def _solvitaire(piles: object, others: dict[object, object], line: int) -> Draft:
    if any(_cards_in(others.get(name)) for name in ("waste", "foundation", "foundations")):
        return refused(line, "game_begun")
    columns = [*map(_cards_in, piles)] if isinstance(piles, list) else []
    stock = _cards_in(others.get("stock"))
    if [*map(len, columns)] != COLUMN_SIZES or len(stock) != IN_STOCK:
        return refused(line, "pile_sizes")
    # A lower-case suit may mark a hidden card, which cannot lie on one that is face up.
    for under, over in (pair for column in columns for pair in pairwise(column)):
        if under[-1].isupper() and over[-1].islower():
            return refused(line, "hidden_marks")
    words = [Word(line, card) for pile in (*columns, stock) for card in pile]
    return Draft(line, words, _STOCK_FROM_ITS_END)


def _cards_in(pile: object) -> list[str]:
    return items_of(str(pile or ""))
