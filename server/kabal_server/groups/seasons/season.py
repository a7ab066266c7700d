"""Seasons as values. A season that repeats is stored once, and the next follows from the date."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from itertools import count
from math import ceil

from kabal_protocol.api.seasons import LONGEST_SEASON
from kabal_protocol.causes import Cause
from kabal_protocol.reasons import Reason, Refused
from kabal_server.groups.stays import Stay
from kabal_server.results.days import ONE_DAY

SCALE = (10, 8, 6, 5, 4, 3, 2, 1)
"""Points by place, in a daily and in a scheduled match alike. The last is for all below, too."""

_SHARE_THAT_COUNTS = 3 / 5  # Of a quarter, that leaves out the weekends and two weeks away.
_SHORTEST_REPEAT = 7
_OLDEST_REPEAT = timedelta(366)
_YEARS = range(2000, 3000)


@dataclass(frozen=True, slots=True, kw_only=True)
class Series:
    """What the owner started. Its scoring is stored, so no later release changes it."""

    id: str
    name: str
    first_day: date
    last_day: date
    """Of its first season."""
    seasons: int | None
    """How many it has, or None for as long as it repeats."""
    scale: tuple[int, ...]
    best_dailies: int | None
    share_that_counts: float = _SHARE_THAT_COUNTS
    """Of a season's days, where `best_dailies` is None."""
    made_on: date
    founders: tuple[str, ...]
    """The members when it was made. What they played before they joined counts too."""

    def counted(self, stays: Iterable[Stay]) -> list[Stay]:
        """The stays as its seasons count them: a founder's reaches back to the start."""
        founders = set(self.founders)
        return [
            replace(stay, first_day=date.min)
            if stay.player in founders and stay.first_day <= self.made_on <= stay.last_day
            else stay
            for stay in stays
        ]

    def seasons_by(self, today: date) -> Iterator["Season"]:
        """The first, and those that have followed it."""
        for number in range(1, self.seasons + 1) if self.seasons else count(1):
            first_day = self._start_after(number - 1)
            if number > 1 and first_day > today:
                break
            yield Season(self, number, first_day, self._start_after(number) - ONE_DAY)

    def _start_after(self, seasons: int) -> date:
        first, second = self.first_day, self.last_day + ONE_DAY
        if first.day != 1 or second.day != 1:
            return first + seasons * (second - first)
        months = 12 * (second.year - first.year) + second.month - first.month
        years, month = divmod(first.month - 1 + seasons * months, 12)
        return date(first.year + years, month + 1, 1)


@dataclass(frozen=True)
class Season:
    series: Series
    number: int
    first_day: date
    last_day: date

    @cached_property
    def id(self) -> str:
        return self.series.id if self.number == 1 else f"{self.series.id}-{self.number}"

    @property
    def repeats(self) -> bool:
        return self.number != self.series.seasons

    @property
    def best_dailies(self) -> int:
        days = (self.last_day - self.first_day).days + 1
        return self.series.best_dailies or ceil(round(days * self.series.share_that_counts, 6))


def check_days(first: date, last: date, today: date, *, repeats: bool) -> None:
    days = (last - first).days + 1
    if first.year not in _YEARS or last.year not in _YEARS:
        raise _bad_season("season_year", "a year must be from 2000 to 2999")
    if days < 1:
        raise _bad_season("season_backwards", "last_day is before first_day")
    if days > LONGEST_SEASON:
        raise _bad_season("season_long", f"at most {LONGEST_SEASON} days", most=LONGEST_SEASON)
    if repeats and days < _SHORTEST_REPEAT:
        raise _bad_season("season_repeat_short", "one that repeats needs at least 7 days")
    if repeats and last < today - _OLDEST_REPEAT:
        raise _bad_season("season_repeat_old", "one that repeats cannot have ended over a year ago")


def _bad_season(code: str, detail: str, **values: str | int) -> Refused:
    return Refused(Reason.BAD_SEASON, detail, [Cause(code, values)])
