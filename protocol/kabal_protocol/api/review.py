"""What the solver, which sees every card, makes of a game that is over."""

from typing import Literal

from kabal_protocol.wire.shapes import Shape

Verdict = Literal["winnable", "unwinnable", "unknown"]
"""`unknown` means that the solver's budget ran out. The other two are proved."""


class Mistake(Shape):
    """The move before which the game could be won, and after which it could not."""

    index: int
    """Its place in the record, counted from 0."""
    move: str
    """In the notation."""
    better: str
    """A move that would have kept the game alive. The review's line starts with it."""


class Review(Shape):
    """What the solver, which sees every card, makes of a game. Undone moves do not count."""

    won: bool
    deal: Verdict
    """Whether the game could be won before its first move."""
    end: Verdict
    """Whether it could be won after its last move, with no undo or restart."""
    mistake: Mistake | None
    """Given only when it is proved. Otherwise it lies between `line_from` and `lost_by`."""
    line: list[str] | None
    """Moves that win after the first `line_from` moves of the record. Empty for a won game."""
    line_from: int | None
    """The latest point at which the game is known to have been winnable."""
    lost_by: int | None
    """The fewest moves of the record after which the game is known to have been lost."""
