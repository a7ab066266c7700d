"""Reading cards and moves as people type and paste them."""

import re
import unicodedata
from collections.abc import Iterable

from kabal_protocol.bad_deck import BadDeck
from kabal_protocol.cards import CARD_NAMED, CARDS, Card
from kabal_protocol.causes import Cause
from kabal_protocol.moves import MOVE_NAMED, Move

# Besides suit signs: byte-order marks, zero-width spaces and the selectors that make emoji.
_PLAIN = str.maketrans("♣♦♥♠♧♢♡♤→", "CDHSCDHS>", "\ufeff\u200b\ufe0e\ufe0f")
_COMMENT = re.compile(r"#[^\r\n]*")
_ITEM = re.compile(r"""[^\s,;|"'“”‘’\[\]()]+""")  # noqa: RUF001
_ARROW = re.compile(r"\s*-?>\s*")
_MOST_FAULTS_NAMED = 4


def items_of(text: str) -> list[str]:
    """Split text into the words that should each be a card or a move."""
    plain = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    # Tidying the white space first keeps the arrow's pattern linear in the text's length.
    tidy = " ".join(_COMMENT.sub("", plain).split())
    return _ITEM.findall(_ARROW.sub(">", tidy))


def card_named(item: str) -> Card | None:
    """The card that one word names, however it is spelled."""
    return CARD_NAMED.get(item) or CARD_NAMED.get(_as_written(item))


def check_deck(items: Iterable[str]) -> list[Card]:
    """The cards that `items` name, if they are a whole deck."""
    deck: dict[Card, None] = {}
    faults = []
    place = 0
    for place, item in enumerate(items, start=1):
        card = card_named(item)
        if card is None:
            faults.append(Cause("not_a_card", {"place": place, "text": _quoted(item)}))
        elif card in deck:
            faults.append(Cause("card_twice", {"place": place, "card": str(card)}))
        else:
            deck[card] = None
    if not faults and place == len(CARDS):
        return list(deck)

    del faults[_MOST_FAULTS_NAMED:]
    if place != len(CARDS):
        faults.append(Cause("card_count", {"count": place}))
    missing = [card for card in CARDS if card not in deck]
    if len(missing) == 1:
        faults.append(Cause("card_missing", {"card": str(missing[0])}))
    elif 0 < len(missing) <= _MOST_FAULTS_NAMED:
        faults.append(Cause("cards_missing", {"cards": ", ".join(missing)}))
    raise BadDeck(*faults)


def parse_move(text: str) -> Move:
    """Read one move, or raise ValueError."""
    items = items_of(text)
    move = _move_named(items[0]) if len(items) == 1 else None
    if move is None:
        raise ValueError(_not_a_move(text))
    return move


def parse_moves(text: str) -> list[Move]:
    """Read a line of moves, or raise ValueError with the place and the cause."""
    moves = []
    for place, item in enumerate(items_of(text), start=1):
        move = _move_named(item)
        if move is None:
            raise ValueError(f"move {place}: {_not_a_move(item)}")
        moves.append(move)
    return moves


def _move_named(item: str) -> Move | None:
    return MOVE_NAMED.get(item.lower()) or MOVE_NAMED.get(_as_written(item))


def _as_written(item: str) -> str:
    return item.translate(_PLAIN).upper().replace("10", "T", 1)


def _not_a_move(text: str) -> str:
    return f"{_quoted(text)} is not a move; write d, u, r, 9H>3 or AS>F"


def _quoted(item: str) -> str:
    # repr spells out control characters, so that a message is safe in a terminal.
    return repr(item if len(item) <= 20 else item[:20] + "…")
