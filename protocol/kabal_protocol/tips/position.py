"""What a player knows of a game, in a form that is quick to search.

A position leaves out which twin a card lies on, since one move changes that,
and it leaves out draws: a step may take any card that drawing would bring up.
A card that a step turns stays unknown, and its column is out of use.
"""

from collections.abc import Iterator
from typing import NamedTuple

from kabal_protocol.card_sets import BIT_OF, FIRST_TWINS, KINGS, Cards, each
from kabal_protocol.cards import CARDS, Card
from kabal_protocol.rules import Draw, View

UNSEEN: Cards = 0
"""Stands for a face that the player has not seen: the empty set, which fits nowhere."""
_BIT: dict[Card | None, Cards] = {None: UNSEEN, **{card: BIT_OF[card] for card in CARDS}}
ACES, ACES_AND_TWOS = 0xF, 0xFF
_LOW_PAIRS, _HIGH_PAIRS = 0x3333333333333, 0xCCCCCCCCCCCCC


class Position(NamedTuple):
    shown: Cards
    """Face up in the columns."""
    up: Cards
    heads: Cards
    """The first face-up card of each column."""
    covering: Cards
    """The heads that lie on a hidden card."""
    empty_columns: int
    pile: tuple[Cards, ...]
    """Waste and stock together, in drawing order. With draw one it starts at the waste's top."""
    drawn: int
    """The size of the waste, or 0 when turning it over would lose nothing."""
    draw: Draw


class Step(NamedTuple):
    card: Cards
    goes_up: bool
    after: Position


def position_of(view: View) -> Position:
    faces = view.faces
    shown = up = heads = covering = 0
    for column, hidden in zip(view.columns, view.hidden, strict=True):
        for slot in column[hidden:]:
            shown |= _BIT[faces[slot]]
        if column:
            head = _BIT[faces[column[hidden]]]
            heads |= head
            covering |= head if hidden else 0
    for foundation in view.foundations:
        for slot in foundation:
            up |= _BIT[faces[slot]]
    return Position(shown, up, heads, covering, view.columns.count([]), *_pile_of(view))


def after_draw(position: Position, view: View) -> Position:
    """`position_of(view)`, where nothing but a draw has been played since `position`."""
    return Position(*position[:5], *_pile_of(view))


def _pile_of(view: View) -> tuple[tuple[Cards, ...], int, Draw]:
    faces, order = view.faces, view.waste + view.stock[::-1]
    if view.draw == 1 and view.waste:
        order = order[len(view.waste) - 1 :] + view.waste[:-1]
    pile = tuple([_BIT[faces[slot]] for slot in order])
    return pile, _offset(len(view.waste), len(pile), view.draw), view.draw


def hidden_under(view: View) -> dict[Cards, int]:
    """How many cards each covering head hides."""
    return {
        _BIT[view.faces[column[hidden]]]: hidden
        for column, hidden in zip(view.columns, view.hidden, strict=True)
        if hidden
    }


def top_of_waste(view: View) -> Cards:
    return _BIT[view.faces[view.waste[-1]]] if view.waste else 0


def drawable(position: Position) -> Cards:
    """The cards that drawing alone brings to the top of the waste, in this pass or the next."""
    pile, drawn, draw = position.pile, position.drawn, position.draw
    if not pile:
        return 0
    this_pass = sum(pile[drawn - 1 :: draw]) if drawn else 0
    return this_pass | sum(pile[draw - 1 :: draw]) | pile[-1]


def needless(up: Cards) -> Cards:
    """The cards that nothing can need to lie on, not even a card that comes down again."""
    both_up = (up & up >> 1 & FIRST_TWINS) * 3
    return (both_up << 4 & both_up << 8) | ACES_AND_TWOS


def openings(position: Position) -> tuple[Cards, Cards]:
    """The cards that could go up, and those that could land in a column, were they at hand."""
    shown, up = position.shown, position.up
    # Twins offer a free place when more of them are shown than cards lie on them.
    carrying = (shown & ~position.heads) << 4
    one_free = (shown | shown >> 1) & ~(carrying | carrying >> 1)
    one_of_two_free = shown & shown >> 1 & ~(carrying & carrying >> 1)
    free = ((one_free | one_of_two_free) & FIRST_TWINS) * 3
    next_up = ((up & _LOW_PAIRS) << 6 | (up & _HIGH_PAIRS) << 2 | ACES) & ~up
    return next_up & (free | ~shown), free >> 4 | (KINGS if position.empty_columns else 0)


def steps(position: Position, at_hand: Cards) -> Iterator[Step]:
    """Every step that can matter, taking only the cards `at_hand` from the pile."""
    shown, up, heads, covering, empty, pile, drawn, draw = position
    rising, landing = openings(position)

    for card in each(rising & shown):
        emptied = empty + bool(card & heads & ~covering)
        after = Position(
            shown ^ card, up | card, heads & ~card, covering & ~card, emptied, pile, drawn, draw
        )
        yield Step(card, True, after)

    # A column is emptied only when there is no empty one, and a King never leaves one.
    for card in each(landing & (covering if empty else heads)):
        if card & KINGS:
            after = Position(shown, up, heads, covering ^ card, empty - 1, pile, drawn, draw)
        else:
            emptied = empty + (not card & covering)
            after = Position(shown, up, heads ^ card, covering & ~card, emptied, pile, drawn, draw)
        yield Step(card, False, after)

    # With draw one every card is in reach, so of two equal ways the nearer should be found first.
    playable = each(at_hand & (rising | landing))
    for card in sorted(playable, key=pile.index) if draw == 1 else playable:
        place = pile.index(card)
        rest = pile[:place] + pile[place + 1 :]
        offset = _offset(place, len(rest), draw)
        if card & rising:
            after = Position(shown, up | card, heads, covering, empty, rest, offset, draw)
            yield Step(card, True, after)
        if card & landing:
            yield _landing(card, position, up, rest, offset)

    tops = up & ~((up & _HIGH_PAIRS) >> 6 | (up & _LOW_PAIRS) >> 2)
    for card in each(tops & landing & ~needless(up)):
        yield _landing(card, position, up ^ card, pile, drawn)


def needless_step(position: Position, at_hand: Cards = 0) -> Step | None:
    """Send up a needless card, from the columns or from among those `at_hand`."""
    cards = needless(position.up) & openings(position)[0] & (position.shown | at_hand)
    if not cards:
        return None
    return next(step for step in steps(position, at_hand) if step.goes_up and step.card & cards)


def _landing(card: Cards, before: Position, up: Cards, pile: tuple[Cards, ...], drawn: int) -> Step:
    """A card from outside the columns lands in one."""
    shown, _, heads, covering, empty, _, _, draw = before
    if card & KINGS:
        heads, empty = heads | card, empty - 1
    return Step(card, False, Position(shown | card, up, heads, covering, empty, pile, drawn, draw))


def _offset(waste: int, pile: int, draw: Draw) -> int:
    return waste if waste % draw and waste < pile else 0
