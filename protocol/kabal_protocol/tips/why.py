"""What a hinted move is good for. Clients word it from `wording/*/hints.json`."""

from enum import StrEnum, auto

from kabal_protocol.card_sets import CARD_OF
from kabal_protocol.cards import KING, Card
from kabal_protocol.moves import MOVE_NAMED
from kabal_protocol.tips.advice import Tip
from kabal_protocol.tips.position import Position, Step
from kabal_protocol.wire.shapes import Hint


class Why(StrEnum):
    FINISH = auto()
    UNSEEN_STOCK = auto()
    ACE_OR_TWO = auto()
    SAFE = auto()
    TURNS = auto()
    TURNS_DEEPEST = auto()
    LEAVES_WASTE = auto()
    ONE_MORE_UP = auto()
    # These are about another card, which the hint names.
    REACHES = auto()
    UNCOVERS = auto()
    CARRIES = auto()
    ROOM_FOR_KING = auto()
    HELPS_TURN = auto()
    HELPS_PLAY = auto()


_TOLD_BY_TIP = {
    Tip.ACES_AND_TWOS.value: Why.ACE_OR_TWO,
    Tip.SAFE_CARD.value: Why.SAFE,
    Tip.DEEPEST_COLUMN.value: Why.TURNS_DEEPEST,
}


def because(hint: Hint, why: Why, card: Card | None = None) -> Hint:
    return Hint(move=hint.move, tip=hint.tip, why=why, card=card)


def explained(hint: Hint, start: Position, way: list[Step]) -> Hint:
    """The first move of a way, with its purpose. A way holds only cards that have been seen."""
    step, *rest = way
    moved, card = MOVE_NAMED[hint.move].card, CARD_OF[step.card]
    if moved != card:
        return because(hint, Why.UNCOVERS if moved else Why.REACHES, card)
    if hint.tip in _TOLD_BY_TIP:
        return because(hint, _TOLD_BY_TIP[hint.tip])
    if step.card & start.covering:
        return because(hint, Why.TURNS)
    if not rest:
        return because(hint, Why.ONE_MORE_UP if step.goes_up else Why.LEAVES_WASTE)
    return because(hint, *_prepares(start, step, rest))


def _prepares(start: Position, step: Step, rest: list[Step]) -> tuple[Why, Card]:
    """What a step makes possible: the next step where that is plain to see, and else the goal."""
    following, goal = CARD_OF[rest[0].card], rest[-1].card
    if not rest[0].goes_up:
        if following.rank == KING and step.after.empty_columns > start.empty_columns:
            return Why.ROOM_FOR_KING, following
        # A card from another column may have cards on it already.
        lies_free = not step.goes_up and not step.card & start.shown
        if lies_free and following.builds_on(CARD_OF[step.card]):
            return Why.CARRIES, following
    return Why.HELPS_TURN if goal & start.covering else Why.HELPS_PLAY, CARD_OF[goal]
