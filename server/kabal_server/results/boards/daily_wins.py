"""The dailies that one player has won in one month, which is part of their summary."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date


def month_of(day: date) -> str:
    return str(day)[:7]


@dataclass(slots=True, kw_only=True)
class DailyWins:
    """A bit for each day, so that years of dailies keep the summary small."""

    won: int = 0
    at_first_attempt: int = 0

    def add(self, day: date, *, is_first_attempt: bool) -> None:
        self.won |= 1 << day.day
        self.at_first_attempt |= is_first_attempt << day.day

    def is_won_later(self, day: date) -> bool:
        return bool(self._later & 1 << day.day)

    @property
    def days_won_later(self) -> int:
        return self._later.bit_count()

    def fills(self, month: str) -> bool:
        _, days = monthrange(*map(int, month.split("-")))
        return self.won.bit_count() == days

    @property
    def _later(self) -> int:
        return self.won & ~self.at_first_attempt
