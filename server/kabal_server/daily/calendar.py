"""One day of the daily, or a month of them, as a player or a stranger sees it."""

import asyncio
from datetime import date, timedelta

from kabal_protocol.api.daily import Attempt, Calendar, CalendarDay, DailyDay
from kabal_protocol.api.players import Streak
from kabal_server.daily.attempts import attempt_of, streak_of
from kabal_server.daily.daily import RULES
from kabal_server.daily.days import end_of
from kabal_server.leaderboards.boards import Board
from kabal_server.leaderboards.standings import Standings
from kabal_server.nodes.services import Services
from kabal_server.store import keys

_NO_STREAK = Streak(current=0, longest=0, days_played=0)


async def day_for(node: Services, day: date, player: str | None) -> DailyDay:
    today, standings = node.daily.today(), await node.ledger.standings()
    # Leafing through the past must not use up the pool on days that nobody plays.
    has_deal = day == today or await node.store.call("EXISTS", keys.daily_deal(str(day)))
    deal = await node.daily.deal(day) if has_deal else None
    summary = await _summary(node, standings, day, player)
    return DailyDay(
        **dict(summary),
        today=str(today),
        now=node.store.now(),
        next_deal_at=end_of(today, node.settings.timezone),
        rules=RULES.model_copy(update={"difficulty": deal.difficulty}) if deal else None,
        commitment=deal.commitment if deal else None,
        seed=deal.seed if deal and summary.is_open else None,
        streak=await streak_of(node, standings, player) if player else _NO_STREAK,
    )


async def month_for(node: Services, first: date, player: str | None) -> Calendar:
    today, standings = node.daily.today(), await node.ledger.standings()
    following = (first + timedelta(days) for days in range(31))
    days = [day for day in following if day.month == first.month and day <= today]
    return Calendar(
        month=str(first)[:7],
        today=str(today),
        days=await asyncio.gather(*(_summary(node, standings, day, player) for day in days)),
    )


async def _summary(
    node: Services, standings: Standings, day: date, player: str | None
) -> CalendarDay:
    attempt = await attempt_of(node, standings, day, player) if player else Attempt()
    return CalendarDay(
        day=str(day),
        players=await node.store.call("ZCARD", standings.keys.board(Board.daily(day).id)),
        is_open=await node.daily.is_open(day),
        attempt=attempt,
    )
