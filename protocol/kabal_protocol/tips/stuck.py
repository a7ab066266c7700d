"""The "no useful moves left" notice, from seen cards only.

Progress is turning a hidden card, taking a card from the waste, or having more
cards up than now. A player is stuck when no sequence of moves leads to any.

The search is small because it ignores which of two twins (same rank, same
colour) a card lies on: one move changes that whenever it matters. A layout is
then just the foundations' heights and the cards at which the runs start.
"""

from collections.abc import Iterator
from typing import NamedTuple

from kabal_protocol.cards import CARDS, KING, Card
from kabal_protocol.moves import COLUMNS
from kabal_protocol.rules import Pile, View


class _Layout(NamedTuple):
    heights: tuple[int, ...]
    heads: frozenset[Card]
    """The first face-up card of each column."""


def is_stuck(view: View) -> bool:
    """Whether only pointless moves remain. Never while there is a card left to see."""
    runs = [column[hidden:] for column, hidden in zip(view.columns, view.hidden, strict=True)]
    face_up = [slot for pile in runs + view.foundations for slot in pile]
    if view.won or any(view.faces[slot] is None for slot in face_up + view.stock + view.waste):
        return False

    in_play = _cards(view, face_up)
    drawable = _cards(view, _drawable(view))
    covering = _cards(view, [run[0] for run, n in zip(runs, view.hidden, strict=True) if n])
    start = _Layout(
        tuple(len(pile) for pile in view.foundations),
        _cards(view, [run[0] for run in runs if run]),
    )
    layouts, seen = [start], {start}
    for layout in layouts:
        if sum(layout.heights) > view.cards_up or not covering <= layout.heads:
            return False
        places = _places(layout, in_play)
        if any(_is_next_up(card, layout) or _can_land(card, layout, places) for card in drawable):
            return False
        for after in _steps(layout, places, in_play):
            if after not in seen:
                seen.add(after)
                layouts.append(after)
        # A King that moves is still the head of a run, so no step shows it.
        if len(layout.heads) < COLUMNS and any(card.rank == KING for card in covering):
            return False
    return True


def _cards(view: View, slots: Pile) -> frozenset[Card]:
    return frozenset(card for slot in slots if (card := view.faces[slot]))


def _drawable(view: View) -> Pile:
    """The slots that drawing alone brings to the top of the waste, in this pass or the next."""
    order = view.waste + view.stock[::-1]
    this_pass = order[len(view.waste) - 1 :: view.draw] if view.waste else []
    return this_pass + order[view.draw - 1 :: view.draw] + order[-1:]


def _kind(rank: int, red: bool) -> int:
    """A number that a card shares with its twin only."""
    return 2 * rank + red


def _places(layout: _Layout, in_play: frozenset[Card]) -> list[int]:
    """For each kind of card, how many lie in the columns with nothing on them."""
    places = [0] * _kind(KING + 1, red=False)
    for card in in_play:
        if card.rank > layout.heights[card.suit]:
            places[_kind(card.rank, card.red)] += 1
            if card not in layout.heads:
                places[_kind(card.rank + 1, not card.red)] -= 1
    return places


def _is_next_up(card: Card, layout: _Layout) -> bool:
    return card.rank == layout.heights[card.suit] + 1


def _can_land(card: Card, layout: _Layout, places: list[int]) -> bool:
    if card.rank == KING:
        return len(layout.heads) < COLUMNS
    return places[_kind(card.rank + 1, not card.red)] > 0


def _steps(layout: _Layout, places: list[int], in_play: frozenset[Card]) -> Iterator[_Layout]:
    """The layouts after a whole run moves, a card goes up or a card comes down."""
    heights, heads = layout
    for head in heads:
        if head.rank != KING and _can_land(head, layout, places):
            yield _Layout(heights, heads - {head})
    for suit, height in enumerate(heights):
        before, after = heights[:suit], heights[suit + 1 :]
        if height < KING:
            card = CARDS[suit * KING + height]
            if card in in_play and places[_kind(card.rank, card.red)] > 0:
                yield _Layout((*before, height + 1, *after), heads - {card})
        if height > 0:
            card = CARDS[suit * KING + height - 1]
            if _can_land(card, layout, places):
                new_heads = heads | {card} if card.rank == KING else heads
                yield _Layout((*before, height - 1, *after), new_heads)
