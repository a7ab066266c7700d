"""Which move a player means by two keys, a click or a drag."""

from kabal_protocol import Card, IllegalMove, Move, View
from kabal_protocol.cards import KING
from kabal_protocol.moves import FOUNDATION, move_of
from kabal_protocol.reasons import Reason
from kabal_protocol.rules import Pile


class NoMove(Exception):
    """Why an intent gives no move, as a key of the wording."""


def move_to(view: View, slots: Pile, target: int) -> Move:
    """The move of whichever of these cards fits there. No two cards of a run fit one place."""
    cards = _faces(view, slots[-1:] if target == FOUNDATION else slots)
    moves = [move_of(card, target) for card in cards]
    legal = view.legal_moves()
    # When none fits, the rules are to say why.
    return next((move for move in moves if move in legal), moves[0])


def best_move(view: View, slots: Pile) -> Move:
    """To a foundation, or else the longest run that can move, to the leftmost useful column."""
    cards = _faces(view, slots)
    heads = {view.faces[column[0]] for column in view.columns if column}
    moves = [move for move in view.legal_moves() if move.card in cards]
    if up := [move for move in moves if move.target == FOUNDATION]:
        return up[0]
    # A King that heads a column gains nothing by moving to another.
    settled = [card for card in cards if card.rank == KING and card in heads]
    if useful := [move for move in moves if move.card not in settled]:
        return useful[0]
    if awaits_a_face(view):
        raise IllegalMove(Reason.CARD_NOT_SEEN)
    raise NoMove("table.nowhere_to_go")


def awaits_a_face(view: View) -> bool:
    return any(view.faces[column[-1]] is None for column in view.columns if column)


def _faces(view: View, slots: Pile) -> list[Card]:
    cards = [card for slot in slots if (card := view.faces[slot])]
    if not slots:
        raise NoMove("table.empty_pile")
    if len(cards) < len(slots):
        raise IllegalMove(Reason.CARD_NOT_SEEN)
    return cards
