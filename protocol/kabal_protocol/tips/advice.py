"""From a step to the moves that make it, each with the tip behind it."""

from collections.abc import Iterator
from enum import IntEnum

from kabal_protocol.card_sets import CARD_OF, KINGS
from kabal_protocol.cards import KING, Card
from kabal_protocol.moves import DRAW, FOUNDATION, Move, move_of
from kabal_protocol.rules import View
from kabal_protocol.tips.finish import finishing_moves, is_safe
from kabal_protocol.tips.position import Position, Step, hidden_under, openings, top_of_waste
from kabal_protocol.wire.shapes import Hint


class Tip(IntEnum):
    LOOK_BEFORE_DRAWING = 1
    ACES_AND_TWOS = 2
    SAFE_CARD = 3
    KEEP_PLACES = 4
    COLUMNS_FIRST = 5
    TURN_A_CARD = 6
    DEEPEST_COLUMN = 7
    CHOOSE_A_KING = 8
    ROOM_FOR_A_KING = 9


DRAW_HINT = Hint(move=DRAW, tip=Tip.LOOK_BEFORE_DRAWING.value)


def hints_for(view: View, before: Position, step: Step, *, to_turn: bool) -> Iterator[Hint]:
    """The moves of one step, each to be played on `view` before the next is asked for.

    `to_turn` says that the step is on the way to turning a card.
    """
    card = CARD_OF[step.card]
    if step.card in before.pile:
        while top_of_waste(view) != step.card:
            yield DRAW_HINT
    tip = _tip_behind(view, before, step, to_turn).value
    if step.goes_up and (rider := _card_on(view, card)):
        yield Hint(move=move_of(rider, _column_for(view, rider)), tip=tip)
    target = FOUNDATION if step.goes_up else _column_for(view, card)
    yield Hint(move=move_of(card, target), tip=tip)


def finishing_hints(view: View) -> Iterator[Hint] | None:
    """The moves that surely win from here, to be played one by one like those of a step."""
    moves = finishing_moves(view)
    return (_finishing_hint(view, move) for move in moves) if moves else None


def _finishing_hint(view: View, move: Move) -> Hint:
    if move.card is None:
        return DRAW_HINT
    return Hint(move=move, tip=_tip_for_going_up(view, move.card, Tip.LOOK_BEFORE_DRAWING).value)


def _tip_for_going_up(view: View, card: Card, otherwise: Tip) -> Tip:
    if card.rank <= 2:
        return Tip.ACES_AND_TWOS
    return Tip.SAFE_CARD if is_safe(card, [len(pile) for pile in view.foundations]) else otherwise


def _tip_behind(view: View, before: Position, step: Step, to_turn: bool) -> Tip:
    purpose = Tip.TURN_A_CARD if to_turn else Tip.LOOK_BEFORE_DRAWING
    if step.goes_up:
        return _tip_for_going_up(view, CARD_OF[step.card], purpose)
    if step.card & before.up:
        return Tip.KEEP_PLACES
    if step.card & before.covering:
        return _tip_for_turning(view, before, step)
    if step.card & KINGS:
        return Tip.CHOOSE_A_KING
    return Tip.ROOM_FOR_A_KING if step.card & before.heads else purpose


def _tip_for_turning(view: View, before: Position, step: Step) -> Tip:
    """The tip that picks this way of turning a card over whatever else could be played."""
    rising, landing = openings(before)
    depths = hidden_under(view)
    choices = [depth for head, depth in depths.items() if head & (rising | landing)]
    if min(choices) < depths[step.card] == max(choices):
        return Tip.DEEPEST_COLUMN
    if top_of_waste(view) & landing:
        return Tip.COLUMNS_FIRST
    return Tip.TURN_A_CARD


def _card_on(view: View, card: Card) -> Card | None:
    for column, hidden in zip(view.columns, view.hidden, strict=True):
        for place in range(hidden, len(column) - 1):
            if view.faces[column[place]] == card:
                return view.faces[column[place + 1]]
    return None


def _column_for(view: View, card: Card) -> int:
    if card.rank == KING:
        return view.columns.index([])
    lasts = [view.faces[column[-1]] if column else None for column in view.columns]
    return next(number for number, last in enumerate(lasts) if last and card.builds_on(last))
