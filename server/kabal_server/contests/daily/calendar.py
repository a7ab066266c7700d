"""One day of the daily, or a month of them, as a player or a stranger sees it."""

import asyncio
from datetime import date, timedelta

from kabal_protocol.api.daily import Attempt, Calendar, CalendarDay, DailyDay
from kabal_server.contests.daily.attempts import NO_STREAK, Attempts
from kabal_server.contests.daily.daily import RULES, Daily
from kabal_server.contests.daily.picture import Pictures
from kabal_server.play.races.archive import Archive
from kabal_server.results.boards.boards import Board
from kabal_server.results.boards.daily_wins import month_of
from kabal_server.results.boards.reader import BoardReader
from kabal_server.results.boards.summary import Summary
from kabal_server.results.days import end_of
from kabal_server.results.ledger import Ledger


class CalendarPages:
    def __init__(self, daily: Daily, attempts: Attempts, ledger: Ledger, archive: Archive) -> None:
        self._daily = daily
        self._attempts = attempts
        self._ledger = ledger
        self._pictures = Pictures(archive)

    async def day(self, day: date, player: str | None) -> DailyDay:
        daily, today, boards = self._daily, self._daily.today(), await self._ledger.reader()
        # Leafing through the past must not use up the pool on days that nobody plays.
        deal = await daily.deal(day) if day == today or await daily.has_deal(day) else None
        games = await boards.summary(player) if player else Summary()
        shown = await self._calendar_day(boards, day, player, games)
        return DailyDay(
            **dict(shown),
            today=str(today),
            now=daily.now(),
            next_deal_at=end_of(today, daily.zone),
            rules=RULES.model_copy(update={"difficulty": deal.difficulty}) if deal else None,
            commitment=deal.commitment if deal else None,
            seed=deal.seed if deal and shown.is_open else None,
            streak=await self._attempts.streak(boards, player) if player else NO_STREAK,
            picture=await self._pictures.of(result) if (result := shown.attempt.result) else None,
        )

    async def month(self, first: date, player: str | None) -> Calendar:
        today, boards = self._daily.today(), await self._ledger.reader()
        following = (first + timedelta(days) for days in range(31))
        days = [day for day in following if day.month == first.month and day <= today]
        month, games = month_of(first), await boards.summary(player) if player else Summary()
        return Calendar(
            month=month,
            today=str(today),
            days=await asyncio.gather(
                *(self._calendar_day(boards, day, player, games) for day in days)
            ),
            badge=next((badge for badge in games.badges if badge.month == month), None),
        )

    async def _calendar_day(
        self, boards: BoardReader, day: date, player: str | None, games: Summary
    ) -> CalendarDay:
        attempt = await self._attempts.of(boards, day, player) if player else Attempt()
        return CalendarDay(
            day=str(day),
            players=await boards.size(Board.daily(day)),
            is_open=await self._daily.is_open(day),
            attempt=attempt,
            won_later=games.is_won_later(day),
        )
