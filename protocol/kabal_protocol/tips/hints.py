"""One hint at a time, with no memory of the last.

Hints cannot loop, because each is the first move of a shortest way to
something that cannot be taken back: a needless card up, a card turned or seen,
a card out of the waste. Failing all those, it leads to the most cards up.
"""

from math import inf

from kabal_protocol.card_sets import Cards
from kabal_protocol.rules import View
from kabal_protocol.tips.advice import DRAW_HINT, finishing_hints, hints_for
from kabal_protocol.tips.position import (
    ACES_AND_TWOS,
    UNSEEN,
    Position,
    Step,
    hidden_under,
    needless_step,
    position_of,
    top_of_waste,
)
from kabal_protocol.tips.search import Search
from kabal_protocol.tips.why import Why, because, explained
from kabal_protocol.wire.shapes import Hint

_BUDGET = 300
"""Positions that a hint may look at for a card to turn. It runs on the server's event loop."""


def hint(view: View) -> Hint | None:
    """A good move and why it is good, or None when no move is useful.

    It is also None while a card that has come face up is waiting for its face.
    """
    if view.won or _awaits_a_face(view):
        return None
    if finish := finishing_hints(view):
        return because(next(finish), Why.FINISH)

    position = position_of(view)
    # Only with draw three does taking from the waste change what later draws bring.
    if step := needless_step(position, top_of_waste(view) if view.draw == 1 else 0):
        return _first_move(view, position, [step])
    if way := _way_to_turn(position, hidden_under(view)):
        return _first_move(view, position, way, to_turn=True)
    if UNSEEN in position.pile:
        if step := needless_step(position, top_of_waste(view) & ACES_AND_TWOS):
            return _first_move(view, position, [step])
        return because(DRAW_HINT, Why.UNSEEN_STOCK)
    if way := way_forward(position):
        return _first_move(view, position, way)
    return None


def _first_move(view: View, start: Position, way: list[Step], *, to_turn: bool = False) -> Hint:
    return explained(next(hints_for(view, start, way[0], to_turn=to_turn)), start, way)


def _way_to_turn(start: Position, depths: dict[Cards, int]) -> list[Step]:
    """The fewest steps that turn a card, in the deepest column of those equally near."""
    if not start.covering:
        return []
    search = Search(start)
    for level in search.levels(_BUDGET):
        if turning := [position for position in level if position.covering != start.covering]:
            best = max(turning, key=lambda end: depths[start.covering ^ end.covering])
            return search.way_to(best)
    return []


def way_forward(start: Position) -> list[Step]:
    """The fewest steps to any progress at all; none when the player is stuck."""
    search = Search(start)
    highest = start
    for level in search.levels(inf):
        for position in level:
            if position.covering != start.covering or position.pile != start.pile:
                return search.way_to(position)
            if position.up.bit_count() > highest.up.bit_count():
                highest = position
    return search.way_to(highest)


def _awaits_a_face(view: View) -> bool:
    lasts = [column[-1] for column in view.columns if column]
    return any(view.faces[slot] is None for slot in lasts + view.waste)
