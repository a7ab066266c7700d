"""Seating a player at a deal without showing it the deck."""

from collections.abc import Callable, Iterable, Iterator

from kabal_protocol.rules import Game, View
from kabal_protocol.wire.shapes import Hint

Player = Callable[[View], Iterator[Hint]]


def play(deck: Iterable[str], player: Player) -> Iterator[View]:
    """Let a player play a deal to its end, and give its view after each move.

    The player holds a view only, and is told each card as it turns it.
    """
    game = Game(deck)
    view = game.view()
    for hint in player(view):
        game.play(hint.move)
        view.play(hint.move)
        view.learn(game.cards_seen(len(view.seen)))
        yield view


def wins(deck: Iterable[str], player: Player) -> bool:
    return any(view.won for view in play(deck, player))
