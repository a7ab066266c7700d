"""The rules of Kabal, its notation and its messages. No I/O.

The names exported here are public. Submodules are not.
"""

from kabal_protocol.cards import Card
from kabal_protocol.deals import deal
from kabal_protocol.decks import parse_deck
from kabal_protocol.moves import Move
from kabal_protocol.notation import parse_moves
from kabal_protocol.reasons import IllegalMove
from kabal_protocol.rules import Game, View

__all__ = ["Card", "Game", "IllegalMove", "Move", "View", "deal", "parse_deck", "parse_moves"]
