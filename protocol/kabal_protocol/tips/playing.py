"""Letting a strategy play a deal without showing it the deck."""

from collections.abc import Callable, Iterable, Iterator

from kabal_protocol.rules import View
from kabal_protocol.wire.shapes import STANDARD_RULES, Hint, Rules

Strategy = Callable[[View], Iterator[Hint]]
"""Chooses the moves of one game, from a view that is kept up to date."""


def play(
    deck: Iterable[str], strategy: Strategy, *, rules: Rules = STANDARD_RULES
) -> Iterator[View]:
    """Let a strategy play a deal to its end, and give its view after each move.

    The strategy holds a view only, and is told each card as it turns it.
    """
    game = rules.game(deck)
    view = game.view()
    for hint in strategy(view):
        game.play(hint.move)
        view.play(hint.move)
        view.learn(game.cards_seen(len(view.seen)))
        yield view


def wins(deck: Iterable[str], strategy: Strategy, *, rules: Rules = STANDARD_RULES) -> bool:
    return any(view.won for view in play(deck, strategy, rules=rules))
