"""A player's figures over every kind of game, ranked or not."""

from kabal_protocol.api.boards import BoardName, Period
from kabal_protocol.wire.shapes import Difficulty, Shape


class Tally(Shape):
    played: int
    won: int
    """Games with all 52 cards up."""
    win_rate: float | None
    """From 0 to 1."""


class DifficultyStats(Tally):
    """Times come from wins on a deal that was new to the player, with no hint used."""

    difficulty: Difficulty
    best_ms: int | None
    best_race: str | None
    best_seat: int | None
    recent_ms: list[int]
    """The latest 20 times, oldest first."""
    average_ms: int | None
    """Of the latest 10."""
    trend_ms: int | None
    """The average of the later half of `recent_ms` less that of the earlier. It needs four."""


class BoardPlace(Shape):
    board: BoardName
    period: Period
    rank: int
    of: int


class LatestGame(Shape):
    """What the player's latest game meant."""

    race: str
    difficulty: Difficulty
    won: bool
    timed_ms: int | None
    """The time of a win that could set a best."""
    best_before_ms: int | None
    """The best at its difficulty until then."""
    rating: int | None
    """After it, if it was rated."""
    rating_change: int | None
    places: list[BoardPlace]
    """Where the player stands now, on the boards that it changed."""
    streak: int | None
    """After a first attempt at the daily."""


class Stats(Tally):
    player: str
    first_places: int
    """Against anyone, bots and ghosts included, with or without 52 cards up."""
    best_ms: int | None
    difficulties: list[DifficultyStats]
    """Those that have been played, easiest first."""
    kinds: dict[str, Tally]
    """Those that have been played, of `practice`, `bots`, `daily`, `race`, `ghost` and `rival`."""
    latest: LatestGame | None
