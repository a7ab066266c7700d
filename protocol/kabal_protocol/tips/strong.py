"""The strongest tips player: it learns the stock by heart and plans over its order.

Any step that does not lead to turning a card can wait until after the turn,
when more is known. So the player only ever chooses among ways to turn a card,
and takes the one that leaves the most open.
"""

from collections.abc import Iterator
from itertools import islice

from kabal_protocol.card_sets import ALL, Cards
from kabal_protocol.rules import View
from kabal_protocol.tips.advice import DRAW_HINT, finishing_hints, hints_for
from kabal_protocol.tips.hints import way_forward
from kabal_protocol.tips.position import (
    UNSEEN,
    Position,
    Step,
    hidden_under,
    needless_step,
    openings,
    position_of,
)
from kabal_protocol.tips.search import Search
from kabal_protocol.wire.shapes import Hint

_WIDTHS = (12, 60)
"""Beams in which to look for a turn. The wide one is for when the narrow one finds none."""
_ENOUGH_POSITIONS = 250
"""The search for ways to turn a card stops here, if it has found one."""
_OUTLOOK_WIDTH, _OUTLOOK_POSITIONS = 2, 300

# What a way is worth, tuned for the share of deals won.
_PER_CARD_HIDDEN_BELOW = 1.5
_PER_STEP = -2
_PER_CARD_UP = 2
_PER_UNSEEN_CARD_WITH_A_PLACE = 2
_PER_PILE_CARD_IN_REACH = 1


def strong_player(view: View, ways_weighed: int = 6) -> Iterator[Hint]:
    """Moves until the game is won or stuck. Play each on `view` before asking for the next.

    It looks beyond the turn for its `ways_weighed` best ways, which takes most of its time.
    """
    while not view.won:
        position = position_of(view)
        if UNSEEN in position.pile and not needless_step(position):
            # The first pass is free: it ends with the stock as it began, but known.
            yield DRAW_HINT
            continue
        plan = _plan(position, hidden_under(view), ways_weighed)
        way = plan or way_forward(position)
        if not way:
            return
        for step in way:
            if finish := finishing_hints(view):
                yield from finish
                return
            yield from hints_for(view, position, step, to_turn=bool(plan and position.covering))
            position = step.after


def _plan(start: Position, depths: dict[Cards, int], ways_weighed: int) -> list[Step]:
    if step := needless_step(start):
        return [step]
    for width in _WIDTHS:
        if not start.covering:
            if way := _way_to_empty_the_pile(start, width):
                return way
        elif ways := _ways_to_turn(start, width):
            return _best(start, ways, depths, ways_weighed)
    return []


def _way_to_empty_the_pile(start: Position, width: int) -> list[Step]:
    """With nothing hidden and nothing left to draw, a game cannot be lost."""
    search = Search(start)
    for position in search.beam(width, past_turns=False):
        if not position.pile:
            return search.way_to(position)
    return []


def _ways_to_turn(start: Position, width: int) -> list[list[Step]]:
    search = Search(start)
    ways = []
    for position in search.beam(width, past_turns=False):
        if position.covering != start.covering:
            ways.append(search.way_to(position))
        if ways and len(search.reached) >= _ENOUGH_POSITIONS:
            break
    return ways


def _best(
    start: Position, ways: list[list[Step]], depths: dict[Cards, int], ways_weighed: int
) -> list[Step]:
    def worth(way: list[Step]) -> float:
        return (
            _PER_CARD_HIDDEN_BELOW * depths[way[-1].card]
            + _PER_STEP * len(way)
            + _PER_CARD_UP * way[-1].after.up.bit_count()
        )

    best = sorted(ways, key=worth, reverse=True)[:ways_weighed]
    if len(best) == 1:
        return best[0]
    unseen = ALL & ~(start.shown | start.up | sum(start.pile))
    return max(best, key=lambda way: worth(way) + _outlook(way[-1].after, unseen))


def _outlook(start: Position, unseen: Cards) -> float:
    """How well a position is prepared for whatever the hidden cards turn out to be."""
    further = islice(Search(start).beam(_OUTLOOK_WIDTH, past_turns=True), _OUTLOOK_POSITIONS)
    with_a_place = out_of_the_pile = 0
    for position in (start, *further):
        rising, landing = openings(position)
        with_a_place |= rising | landing
        out_of_the_pile |= position.shown | position.up
    return (
        _PER_UNSEEN_CARD_WITH_A_PLACE * (with_a_place & unseen).bit_count()
        + _PER_PILE_CARD_IN_REACH * (out_of_the_pile & sum(start.pile)).bit_count()
    )
