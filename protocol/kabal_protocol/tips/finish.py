"""Bursts of moves that need no thought: the safe cards up, and the end of a won game."""

from kabal_protocol.cards import CARDS, SUITS, Card
from kabal_protocol.moves import DRAW, FOUNDATION, Move, move_of
from kabal_protocol.rules import Pile, View

_BLACK_SUITS = (SUITS.index("C"), SUITS.index("S"))
_RED_SUITS = (SUITS.index("D"), SUITS.index("H"))


def finishing_moves(view: View) -> list[Move] | None:
    """Ordinary moves that surely win from here, or None.

    The play is simple: send up the lowest card that can go, and draw when none
    can. It needs every card seen and none hidden. That is enough with draw one,
    but with draw three the stock's order may still block it.
    """
    if any(view.hidden) or None in view.faces:
        return None
    heights = [len(pile) for pile in view.foundations]
    columns = [list(column) for column in view.columns]
    stock, waste = list(view.stock), list(view.waste)
    moves: list[Move] = []
    idle_turnovers = 0
    while sum(heights) < len(CARDS):
        if ready := _ready_to_go_up(view, [*columns, waste], heights):
            moves.append(_send_up_lowest(ready, heights))
            idle_turnovers = 0
            continue
        if stock:
            waste += stock[: -view.draw - 1 : -1]
            del stock[-view.draw :]
        elif idle_turnovers:
            return None
        else:
            stock, waste = waste[::-1], []
            idle_turnovers += 1
        moves.append(DRAW)
    return moves


def safe_moves_up(view: View) -> list[Move]:
    """Every card that can safely go up without a draw (tips 2 and 3), lowest first.

    With draw three the waste is left alone, since taking from it changes the
    next pass. A pile is followed no further than its faces are known.
    """
    heights = [len(pile) for pile in view.foundations]
    piles = [list(column) for column in view.columns]
    if view.draw == 1:
        piles.append(list(view.waste))
    moves: list[Move] = []
    while True:
        ready = _ready_to_go_up(view, piles, heights)
        safe = [(card, pile) for card, pile in ready if is_safe(card, heights)]
        if not safe:
            return moves
        moves.append(_send_up_lowest(safe, heights))


def is_safe(card: Card, heights: list[int]) -> bool:
    """Whether no card still needs `card` to lie on, given the foundations' heights."""
    other_colour = _BLACK_SUITS if card.red else _RED_SUITS
    return card.rank <= 2 or all(heights[suit] >= card.rank - 1 for suit in other_colour)


def _ready_to_go_up(view: View, piles: list[Pile], heights: list[int]) -> list[tuple[Card, Pile]]:
    tops = [(view.faces[pile[-1]], pile) for pile in piles if pile]
    return [(card, pile) for card, pile in tops if card and card.rank == heights[card.suit] + 1]


def _send_up_lowest(ready: list[tuple[Card, Pile]], heights: list[int]) -> Move:
    card, pile = min(ready, key=lambda top: top[0].rank)
    pile.pop()
    heights[card.suit] += 1
    return move_of(card, FOUNDATION)
