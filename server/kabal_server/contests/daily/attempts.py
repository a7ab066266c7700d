"""How a player's first attempts stand. Looking starts none, and shows no card."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from kabal_protocol.api.daily import Attempt
from kabal_protocol.api.players import Streak
from kabal_protocol.reasons import Refused
from kabal_server.contests.daily.daily import Daily
from kabal_server.contests.daily.streaks import ONE_DAY, streak_in
from kabal_server.play.races.archive import Archive
from kabal_server.play.rooms.outbox import Outbox
from kabal_server.play.rooms.room import Room
from kabal_server.play.rooms.rooms import Rooms
from kabal_server.results.boards.boards import Board
from kabal_server.results.boards.reader import BoardReader


@dataclass(frozen=True, slots=True)
class Attempts:
    daily: Daily
    rooms: Rooms
    archive: Archive
    outbox: Outbox

    async def room(self, day: date, player: str) -> Room | None:
        """None before the attempt, and once its room has closed."""
        if code := await self.daily.first_attempt(day, player):
            with suppress(Refused):
                room = await self.rooms.refresh(code)
                # A closed room's code can be given out again.
                return room if (room.day, room.host) == (str(day), player) else None
        return None

    async def of(self, boards: BoardReader, day: date, player: str) -> Attempt:
        board = Board.daily(day)
        (result,) = await boards.runs([board], player)
        if result is None and (room := await self.room(day, player)):
            if room.race is None or room.is_racing:
                return Attempt(state="running", room=room.code)
            # The results screen asks at once, and should not have to wait for the outbox.
            await self.outbox.deliver(await self.archive.race(room.race.id))
            (result,) = await boards.runs([board], player)
        if result is None:
            return Attempt()
        return Attempt(state="ended", result=result, rank=await boards.rank(board, player))

    async def streak(self, boards: BoardReader, player: str) -> Streak:
        today = self.daily.today()
        spans_midnight = (await self.of(boards, today - ONE_DAY, player)).state == "running"
        played = await boards.days_played(player)
        return streak_in(played, today - ONE_DAY if spans_midnight else today)
