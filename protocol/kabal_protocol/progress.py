"""How far a racer has come, for a lane. Places have a rule of their own: see places.py."""

from kabal_protocol.cards import CARDS
from kabal_protocol.rules import View

HIDDEN_AT_START = sum(View().hidden)


def share_done(cards_up: int, hidden: int) -> float:
    """From 0 to 1. Most cards go up in a rush at the end, so turned cards count for more."""
    turned = HIDDEN_AT_START - hidden
    return 0.8 * (turned / HIDDEN_AT_START) + 0.2 * (cards_up / len(CARDS))
