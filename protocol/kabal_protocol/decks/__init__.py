"""The one reader of decks, in the forms that people paste and programs save.

Headings, labels and numbering are passed over. That cannot change a deck unnoticed, because what
remains must be each of the 52 cards exactly once. Only the order can be mistaken, so cards that
are laid out in some other way are refused, unless their format says what the order is.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kabal_protocol.bad_deck import BadDeck
from kabal_protocol.cards import CARDS, Card
from kabal_protocol.causes import Cause
from kabal_protocol.decks.digits import take_digits
from kabal_protocol.decks.draft import Draft, refused
from kabal_protocol.decks.json_values import take_json
from kabal_protocol.decks.lines import read_lines
from kabal_protocol.notation import check_deck

# Byte-order marks of joined files, DOS's end of file, and a terminal's colours.
_INVISIBLE = re.compile(r"[\ufeff\x1a]|\x1b\[[\d;]*m")
_GAME_NUMBER = re.compile(r"green ?felt|pysol|\A\W*(?:[^\W\d]+\W+){0,3}(?:ms)?\d[\d -]*\W*\Z", re.I)
_NAMES_A_GAME = re.compile(
    r"\s*(?:(?:game|spill)\s*(?:[:=]\s*#?\d+|(?:#|n[or]\.?|number)?[ :]*(?P<count>\d{1,30}))"
    r"|(?P<bare>\d{4,30})|\S*greenfelt\.net/\S*\d\S*)[\s,;]*",
    re.I,
)
_LONGEST_GAME_NUMBER = 200
"""With the words or the link around it."""


class Reading(NamedTuple):
    line: int
    """Where the deck starts, or where its first bad card is."""
    deck: list[Card] | BadDeck


def read_decks(text: str) -> list[Reading]:
    """Every deck in a text, read or refused, or BadDeck if there is nothing like one."""
    return [_reading_of(draft) for draft in _drafts_in(text)]


def parse_deck(text: str) -> list[Card]:
    """Read a deck, or raise ValueError with the place and the cause."""
    if not text.strip():
        return check_deck([])
    first, *others = drafts = _drafts_in(text)
    if not others:
        return first.deck()
    if Cause("game_number") in (draft.fault for draft in drafts):
        raise BadDeck(Cause("game_number"))
    words = [word.text for draft in drafts for word in draft.words]
    if len(CARDS) < len(words) < 1.5 * len(CARDS):
        return check_deck(words)  # One deck with cards to spare, which this names.
    raise BadDeck(Cause("many_decks", {"count": len(drafts)}))


def _drafts_in(text: str) -> list[Draft]:
    text = re.sub(r"\r\n?", "\n", _INVISIBLE.sub("", text))
    in_json, rest = take_json(text)
    in_digits, lines = take_digits(rest.split("\n"))
    if drafts := [*in_json, *in_digits, *read_lines(lines)]:
        drafts += _game_numbers(lines, len(drafts))
        return sorted(drafts, key=lambda draft: draft.line)
    is_number = len(text) <= _LONGEST_GAME_NUMBER and _GAME_NUMBER.search(text)
    raise BadDeck(Cause("game_number" if is_number else "no_cards"))


def _game_numbers(lines: list[str], decks: int) -> Iterator[Draft]:
    """Passing over one would shift every later answer. `Game 2` may only be counting the decks."""
    for at, line in enumerate(lines, start=1):
        if len(line) <= _LONGEST_GAME_NUMBER and (named := _NAMES_A_GAME.fullmatch(line)):
            number = named["count"] or named["bare"]
            if not number or int(number) > decks:
                yield refused(at, "game_number")


def _reading_of(draft: Draft) -> Reading:
    try:
        return Reading(draft.line, draft.deck())
    except BadDeck as bad:
        place = bad.causes[0].values.get("place")
        return Reading(draft.words[int(place) - 1].line if place else draft.line, bad)
