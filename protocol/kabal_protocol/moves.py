"""Every move that can be written down, legal or not."""

from typing import Self

from kabal_protocol.cards import CARD_NAMED, CARDS, Card

COLUMNS = 7
FOUNDATION = COLUMNS
"""The target of a move that sends a card up. Columns are the targets 0 to 6."""

_TARGETS = "1234567F"


class Move(str):
    """A move, equal to its notation: `d`, `u`, `r`, `9H>3` or `AS>F`."""

    __slots__ = ("card", "target")

    card: Card | None
    """The card that moves, or None for a draw, an undo or a restart."""
    target: int

    def __new__(cls, name: str) -> Self:
        move = super().__new__(cls, name)
        card, _, target = name.partition(">")
        move.card = CARD_NAMED[card] if target else None
        move.target = _TARGETS.index(target) if target else -1
        return move


DRAW, UNDO, RESTART = Move("d"), Move("u"), Move("r")

_MOVES_OF_CARD = [[Move(f"{card}>{target}") for target in _TARGETS] for card in CARDS]

MOVE_NAMED: dict[str, Move] = {
    move: move for moves in ([DRAW, UNDO, RESTART], *_MOVES_OF_CARD) for move in moves
}


def move_of(card: Card, target: int) -> Move:
    """The move of `card` to a column, counted from 0, or to `FOUNDATION`."""
    return _MOVES_OF_CARD[card.number][target]
