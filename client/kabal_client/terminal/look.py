"""What a terminal can show, and what it must never be sent."""

import os
import re
import sys
import unicodedata
from functools import cache
from typing import NamedTuple

from rich.cells import cell_len

# Control characters, line breaks, marks that change the direction, and halves of characters.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)
_STAND_INS = {
    "-": "─\N{EN DASH}·",
    "=": "━",
    "|": "│▏",
    "+": "╭╮╰╯▒",
    "_": "▁",
    ".": "…▂",
    ":": "▃▄",
    "*": "▅▆▇",
    "#": "█",
    "'": "\N{RIGHT SINGLE QUOTATION MARK}",
    "e": "æ",
    "E": "Æ",
    "o": "ø",
    "O": "Ø",
}


class Look(NamedTuple):
    has_colour: bool = True
    has_unicode: bool = True

    def fit(self, text: str) -> str:
        """The nearest text that this terminal can show, and just as wide."""
        return text if self.has_unicode or text.isascii() else "".join(map(_stand_in, text))


def look_of_terminal() -> Look:
    environment = dict(os.environ)
    # Python swaps the C locale for this one at its start, though the terminal is no wiser.
    if sys.flags.utf8_mode and environment.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8"):
        del environment["LC_CTYPE"]
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    encoding = (sys.stdout.encoding or "").lower()
    return Look(
        has_colour=not environment.get("NO_COLOR"),
        has_unicode=locale not in ("C", "POSIX") and encoding.startswith("utf"),
    )


def printable(text: str) -> str:
    """Text from a server, made unable to command a terminal or to break a line."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)


@cache
def _stand_in(letter: str) -> str:
    plain = next((plain for plain, fancy in _STAND_INS.items() if letter in fancy), None)
    plain = plain or unicodedata.normalize("NFKD", letter)[0]
    return (plain if plain.isascii() else "?") * cell_len(letter)
