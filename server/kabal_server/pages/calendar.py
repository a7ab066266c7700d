"""One day of the daily, or a month of them, as a player or a stranger sees it."""

import asyncio
from datetime import date, timedelta

from kabal_protocol.api.daily import Attempt, Calendar, CalendarDay, DailyDay
from kabal_protocol.api.players import Streak
from kabal_server.daily.attempts import Attempts
from kabal_server.daily.daily import RULES, Daily
from kabal_server.leaderboards.boards import Board
from kabal_server.leaderboards.ledger import Ledger
from kabal_server.leaderboards.reader import BoardReader

_NO_STREAK = Streak(current=0, longest=0, days_played=0)


class CalendarPages:
    def __init__(self, daily: Daily, attempts: Attempts, ledger: Ledger) -> None:
        self._daily = daily
        self._attempts = attempts
        self._ledger = ledger

    async def day(self, day: date, player: str | None) -> DailyDay:
        daily = self._daily
        today, boards = daily.today(), await self._ledger.reader()
        # Leafing through the past must not use up the pool on days that nobody plays.
        deal = await daily.deal(day) if day == today or await daily.has_deal(day) else None
        summary = await self._summary(boards, day, player)
        return DailyDay(
            **dict(summary),
            today=str(today),
            now=daily.now(),
            next_deal_at=daily.end_of(today),
            rules=RULES.model_copy(update={"difficulty": deal.difficulty}) if deal else None,
            commitment=deal.commitment if deal else None,
            seed=deal.seed if deal and summary.is_open else None,
            streak=await self._attempts.streak(boards, player) if player else _NO_STREAK,
        )

    async def month(self, first: date, player: str | None) -> Calendar:
        today, boards = self._daily.today(), await self._ledger.reader()
        following = (first + timedelta(days) for days in range(31))
        days = [day for day in following if day.month == first.month and day <= today]
        return Calendar(
            month=str(first)[:7],
            today=str(today),
            days=await asyncio.gather(*(self._summary(boards, day, player) for day in days)),
        )

    async def _summary(self, boards: BoardReader, day: date, player: str | None) -> CalendarDay:
        attempt = await self._attempts.of(boards, day, player) if player else Attempt()
        return CalendarDay(
            day=str(day),
            players=await boards.size(Board.daily(day)),
            is_open=await self._daily.is_open(day),
            attempt=attempt,
        )
