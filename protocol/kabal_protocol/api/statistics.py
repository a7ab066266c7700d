"""A player's figures over every kind of game, ranked or not."""

from typing import Literal

from pydantic import Field

from kabal_protocol.api.boards import BoardName, Period
from kabal_protocol.rules import Draw
from kabal_protocol.wire.shapes import Difficulty, Shape

Untimed = Literal["hint", "ghost", "daily_practice", "known_deal", "offline", "struck"]
"""Why a win sets no best time. A `known_deal` is a seed, a pasted deck or a repeated deal."""


class Tally(Shape):
    """How many games were played and won."""

    played: int
    """Games that have ended."""
    won: int
    """Games with all 52 cards up."""
    win_rate: float | None
    """From 0 to 1."""


class DifficultyStats(Tally):
    """Times come from wins on a deal that was new to the player, with no hint used."""

    difficulty: Difficulty
    """A typed seed or a pasted deck counts as `any`."""
    draw: Draw = 3
    """The rule of all these games."""
    best_ms: int | None
    """The fastest time."""
    best_race: str | None
    """The id of that time's race."""
    best_seat: int | None
    """The player's seat in it."""
    recent_ms: list[int]
    """The latest 20 times, oldest first."""
    average_ms: int | None
    """Of the latest 10."""
    trend_ms: int | None
    """The average of the later half of `recent_ms` less that of the earlier. It needs four."""


class BoardPlace(Shape):
    """A player's place on one leaderboard."""

    board: BoardName
    """Which leaderboard it is."""
    period: Period
    """For `fastest`, all time or else this week."""
    rank: int
    of: int
    """How many entries it has."""


class LatestGame(Shape):
    """What the player's latest game meant."""

    race: str
    difficulty: Difficulty
    """The deal's difficulty."""
    draw: Draw = 3
    """How many cards a draw turned."""
    won: bool
    timed_ms: int | None
    """The time of a win that could set a best."""
    untimed: Untimed | None = None
    """Why a win could not, where that is known."""
    best_before_ms: int | None
    """The best at its difficulty and draw until then."""
    rating: int | None
    """After it, if it was rated."""
    rating_change: int | None
    """What the game did to it."""
    places: list[BoardPlace]
    """Where the player stands now, on the boards that it changed."""
    streak: int | None
    """After a first attempt at the daily."""


class Stats(Tally):
    """A player's figures over every kind of game, ranked or not."""

    player: str
    first_places: int
    """Against anyone, bots and ghosts included, with or without 52 cards up."""
    best_ms: int | None
    """The fastest win of draw three on a new deal with no hint."""
    difficulties: list[DifficultyStats]
    """Those that have been played with draw three, easiest first."""
    draw_one: list[DifficultyStats] = Field(default_factory=list)
    """The same for draw one."""
    kinds: dict[str, Tally]
    """Those played, of `practice`, `bots`, `daily`, `challenge`, `race`, `ghost` and `rival`."""
    latest: LatestGame | None
    """It appears a moment after the game's results."""
