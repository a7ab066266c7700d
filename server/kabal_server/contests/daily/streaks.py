"""Streaks are counted in calendar days, so a day of 23 or 25 hours is one like any other."""

from collections.abc import Set
from datetime import date, timedelta

from kabal_protocol.api.players import Streak

ONE_DAY = timedelta(days=1)
NO_STREAK = Streak(current=0, longest=0, days_played=0)


def streak_in(played: Set[date], undecided_from: date) -> Streak:
    """A day from `undecided_from` on can still be played, and so breaks nothing."""
    run = longest = 0
    for day in sorted(played):
        run = run + 1 if day - ONE_DAY in played else 1
        longest = max(longest, run)
    is_alive = bool(played) and max(played) >= undecided_from - ONE_DAY
    return Streak(current=run if is_alive else 0, longest=longest, days_played=len(played))
