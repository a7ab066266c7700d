"""Where the time went in one game. It holds times and counts, and never a card or a move."""

from kabal_protocol.wire.shapes import Shape


class Moment(Shape):
    """Something that took time, and where the replay shows it."""

    played: int
    """The replay shows it after this many moves of the record."""
    at_ms: int
    """The same point on the replay's clock."""
    moves: int
    """How many moves it covers."""
    took_ms: int
    """How long they took."""


class Split(Moment):
    """The stretch from the split before, until `turned` hidden cards first lay face up at once."""

    turned: int
    """7, 14 or 21. An undo or a restart takes no split back."""
    won: bool
    """True for the last split, which ends with all 52 cards up."""


class Pace(Shape):
    """The figures by which games are compared."""

    splits_ms: list[int]
    """How long each split took, as far as the game came."""
    longest_pause_ms: int
    """The longest time that one move took."""
    idle_passes: int
    """Passes through the whole stock in which no card was moved."""
    idle_ms: int
    """The time that those passes took."""
    undone: int
    """Moves that an undo or a restart took back."""
    undone_ms: int
    """The time that went on making them and taking them back."""


class WinnersPace(Pace):
    """The pace of whoever came first, in the race or on that day's leaderboard."""

    race: str
    seat: int


class UsualPace(Pace):
    """Each figure is the median of `games` games."""

    games: int
    """Up to 10, among the player's latest 30."""


class Analysis(Shape):
    """Where one game's time went. Each move owns the server's time since the move before it.

    `pauses`, `idle_passes` and `undone` hold the three longest, in the order of play.
    """

    pace: Pace
    """The game's own figures."""
    splits: list[Split]
    """Until 7, 14 and 21 hidden cards were turned, and until the win. Each is shown at its end."""
    pauses: list[Moment]
    """Moves that took 2 seconds or more, each shown just before the move."""
    idle_passes: list[Moment]
    """Passes through the stock with no card moved, each shown at its first draw."""
    undone: list[Moment]
    """Each row of undos, and each restart, shown just before it."""
    winner: WinnersPace | None = None
    """Null for the winner's own game, for a game alone, and while the deal is secret."""
    usual: UsualPace | None = None
    """From the player's latest other games at this difficulty, if there are any."""
