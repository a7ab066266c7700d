"""A file of decks, in any ordinary encoding."""

import json

from kabal_protocol import Card, decks
from kabal_protocol.bad_deck import BadDeck
from kabal_protocol.rules import Draw


class BadDeckFile(ValueError):
    """Its arguments are the faults, one line each."""


def read_decks(data: bytes) -> list[list[Card]]:
    """Every deck in a file, or BadDeckFile with the line, place and cause of each bad one."""
    # json.detect_encoding knows UTF-16 and UTF-32 in any text, by their marks or zero bytes.
    # Cards read the same in the older code pages, so only a comment can lose a letter.
    text = data.decode(json.detect_encoding(data), errors="replace")
    try:
        readings = decks.read_decks(text)
    except BadDeck as bad:
        raise BadDeckFile(str(bad)) from None
    good, faults = [], []
    for number, (line, deck) in enumerate(readings, start=1):
        if isinstance(deck, BadDeck):
            which = f", deck {number}" if len(readings) > 1 else ""
            faults.append(f"line {line}{which}: {deck}")
        else:
            good.append(deck)
    if faults:
        raise BadDeckFile(*faults)
    return good


def draw_of_race(data: bytes) -> Draw:
    """The draw of a saved race. No other file names one, and it then is three."""
    try:
        return 1 if json.loads(data)["rules"]["draw"] == 1 else 3
    except (ValueError, LookupError, TypeError, RecursionError):
        return 3
