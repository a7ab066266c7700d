"""Where the time went in one game. It holds times and counts, and never a card or a move."""

from kabal_protocol.wire.shapes import Shape


class Moment(Shape):
    """Something that took time, and where the replay shows it."""

    played: int
    """The replay shows it after this many moves of the record."""
    at_ms: int
    """The same point on the replay's clock."""
    moves: int
    took_ms: int


class Split(Moment):
    """The stretch from the split before, until `turned` hidden cards first lay face up at once."""

    turned: int
    won: bool
    """True for the last split, which ends with all 52 cards up."""


class Pace(Shape):
    """The figures by which games are compared."""

    splits_ms: list[int]
    """How long each split took, as far as the game came."""
    longest_pause_ms: int
    idle_passes: int
    """Passes through the whole stock in which no card was moved."""
    idle_ms: int
    undone: int
    """Moves that an undo or a restart took back."""
    undone_ms: int


class WinnersPace(Pace):
    race: str
    seat: int


class UsualPace(Pace):
    """Each figure is the median of `games` games."""

    games: int


class Analysis(Shape):
    """`pauses`, `idle_passes` and `undone` hold the three longest, in the order of play."""

    pace: Pace
    splits: list[Split]
    pauses: list[Moment]
    idle_passes: list[Moment]
    undone: list[Moment]
    winner: WinnersPace | None = None
    """Null for the winner's own game, for a game alone, and while the deal is secret."""
    usual: UsualPace | None = None
    """From the player's latest other games at this difficulty, if there are any."""
