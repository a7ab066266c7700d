"""Everything that plays from the player's view, by the nine tips. Nothing here can peek."""

from kabal_protocol.tips.finish import finishing_moves, safe_moves_up
from kabal_protocol.tips.hints import hint
from kabal_protocol.tips.playing import Strategy, play, wins
from kabal_protocol.tips.quick import quick_player
from kabal_protocol.tips.strong import strong_player
from kabal_protocol.tips.stuck import is_stuck

__all__ = [
    "Strategy",
    "finishing_moves",
    "hint",
    "is_stuck",
    "play",
    "quick_player",
    "safe_moves_up",
    "strong_player",
    "wins",
]
