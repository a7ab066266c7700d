"""How a player's first attempts stand. Looking starts none, and shows no card."""

from collections.abc import Set
from dataclasses import dataclass
from datetime import date

from kabal_protocol.api.daily import Attempt
from kabal_protocol.api.players import Streak
from kabal_server.contests.daily.daily import Daily, try_at
from kabal_server.contests.tries.tries import Tries
from kabal_server.play.rooms.outbox import Outbox
from kabal_server.results.boards.boards import Board
from kabal_server.results.boards.reader import BoardReader
from kabal_server.results.days import ONE_DAY

NO_STREAK = Streak(current=0, longest=0, days_played=0)


@dataclass(frozen=True, slots=True)
class Attempts:
    daily: Daily
    tries: Tries
    outbox: Outbox

    async def of(self, boards: BoardReader, day: date, player: str) -> Attempt:
        board = Board.daily(day)
        (result,) = await boards.runs([board], player)
        if result is None and (room := await self.tries.own_room(try_at(day), player)):
            if room.race is None or room.is_racing:
                return Attempt(state="running", room=room.code)
            await self.outbox.deliver_stored(room.race.id)
            (result,) = await boards.runs([board], player)
        if result is None:
            return Attempt()
        return Attempt(state="ended", result=result, rank=await boards.rank(board, player))

    async def streak(self, boards: BoardReader, player: str) -> Streak:
        today = self.daily.today()
        spans_midnight = (await self.of(boards, today - ONE_DAY, player)).state == "running"
        played = await boards.days_played(player)
        return streak_in(played, today - ONE_DAY if spans_midnight else today)


def streak_in(played: Set[date], undecided_from: date) -> Streak:
    """A day from `undecided_from` on can still be played, and so breaks nothing."""
    run = longest = 0
    for day in sorted(played):
        run = run + 1 if day - ONE_DAY in played else 1
        longest = max(longest, run)
    is_alive = bool(played) and max(played) >= undecided_from - ONE_DAY
    return Streak(current=run if is_alive else 0, longest=longest, days_played=len(played))
