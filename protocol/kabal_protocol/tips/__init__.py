"""Everything that plays from the player's view, by the nine tips. Nothing here can peek."""

from kabal_protocol.tips.finish import finishing_moves, safe_moves_up
from kabal_protocol.tips.stuck import is_stuck

__all__ = ["finishing_moves", "is_stuck", "safe_moves_up"]
