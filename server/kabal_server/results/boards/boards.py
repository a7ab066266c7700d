"""Which boards there are, how long each lasts, and how it is sorted."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property, lru_cache
from typing import Self, get_args

from kabal_protocol.api.boards import BoardName, Period
from kabal_protocol.cards import CARDS
from kabal_protocol.rules import Draw
from kabal_protocol.wire.shapes import Difficulty, Millis, Rules

DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
PERIODS: tuple[Period, ...] = get_args(Period)
_ONE_CARD = 10**8  # More milliseconds than any race has.


@dataclass(frozen=True)
class Board:
    name: BoardName
    period: Period = "all"
    first_day: date | None = None
    difficulty: Difficulty | None = None
    undo: bool | None = None
    draw: Draw = 3
    """No board has the times of both."""

    @classmethod
    def on(
        cls,
        day: date,
        name: BoardName,
        period: Period,
        difficulty: Difficulty | None = None,
        undo: bool | None = None,
        draw: Draw = 3,
    ) -> Self:
        """The board whose period holds this day."""
        first_day = {"today": day, "week": monday_of(day), "all": None}[period]
        return cls(name, period, first_day, difficulty, undo, draw)

    @classmethod
    def daily(cls, day: date) -> Self:
        return cls("daily", "today", day)

    @cached_property
    def id(self) -> str:
        undo = {None: None, True: "undo", False: "no-undo"}[self.undo]
        draw = "draw-one" if self.draw == 1 else None
        parts = (self.name, self.period, self.first_day, self.difficulty, undo, draw)
        return ":".join(str(part) for part in parts if part)

    @cached_property
    def expires_at(self) -> int | None:
        """In seconds. Any day of the daily can be asked for, but only the present period else."""
        if self.first_day is None or self.name == "daily":
            return None
        return over_everywhere(self.first_day + timedelta(6 if self.period == "week" else 0))

    def value_of(self, score: int) -> int:
        """The lowest score is the best, so that all boards are read in one direction."""
        if self.name == "daily":
            return len(CARDS) - score // _ONE_CARD
        return score if self.name == "fastest" else -score


RATING = Board("rating")


def daily_score(cards: int, time_ms: int) -> int:
    return (len(CARDS) - cards) * _ONE_CARD + time_ms


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def over_everywhere(day: date) -> int:
    """A second by which the day has ended in every time zone, since the host's may change."""
    return int(datetime.combine(day + timedelta(2), time(), UTC).timestamp())


@lru_cache
def wins_boards(day: date) -> list[Board]:
    return [Board.on(day, "wins", period) for period in PERIODS]


@lru_cache
def fastest_boards(day: date, rules: Rules) -> list[Board]:
    """Each way to narrow `fastest` is a board of its own, so that reading never filters."""
    return _fastest(day, [rules.difficulty], [rules.undo], rules.draw)


def lasting_at(moment: Millis) -> set[Board]:
    """Every board but the daily's that can have entries at this moment."""
    today = datetime.fromtimestamp(moment // 1000, UTC).date()
    boards = {RATING}
    for day in (today - timedelta(1), today, today + timedelta(1)):
        boards.update(wins_boards(day))
        for draw in get_args(Draw):
            boards.update(_fastest(day, DIFFICULTIES, [True, False], draw))
    return boards


def _fastest(
    day: date, difficulties: Iterable[Difficulty], undos: list[bool], draw: Draw
) -> list[Board]:
    return [
        Board.on(day, "fastest", period, difficulty, undo, draw)
        for difficulty in (None, *difficulties)
        for undo in (None, *undos)
        for period in PERIODS
    ]
