"""How a player's first attempts stand. Looking starts none, and shows no card."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass
from datetime import date
from itertools import product

from kabal_protocol.api.daily import Attempt
from kabal_protocol.api.players import Streak
from kabal_protocol.wire.shapes import Millis
from kabal_server.contests.daily.daily import Daily
from kabal_server.play.kinds import DailyTry, Kind
from kabal_server.play.races.archive import Archive
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.play.rooms.outbox import Outbox
from kabal_server.play.rooms.racing import as_kind
from kabal_server.play.rooms.room import Room
from kabal_server.play.rooms.rooms import Rooms
from kabal_server.results.boards.boards import Board
from kabal_server.results.boards.reader import BoardReader
from kabal_server.results.days import ONE_DAY
from kabal_server.results.ledger import Ledger
from kabal_server.results.log.entries import RaceEnded

NO_STREAK = Streak(current=0, longest=0, days_played=0)


@dataclass(frozen=True, slots=True)
class Attempts:
    daily: Daily
    rooms: Rooms
    archive: Archive
    outbox: Outbox

    async def room(self, day: date, player: str) -> Room | None:
        """None before the attempt, and once its room has closed."""
        room = await self.daily.first_room(day, player)
        return room if room and room.host == player else None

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

    async def merge(self, ledger: Ledger, keep: str, other: str, races: list[RaceEnded]) -> None:
        """Of two attempts at one day's deal, the one that began first counts.

        `races` are all that the log has of the two. Safe to repeat.
        """
        begun = defaultdict[date, set[tuple[Millis, str]]](set)
        for race in races:
            if race.is_first_attempt:
                begun[race.day].add((race.started_at, race.id))
        today, codes, seconds = self.daily.today(), {}, dict[str, Kind]()
        recent = today - ONE_DAY, today
        for day, id in product(recent, (keep, other)):  # These may be running, and not in the log.
            if (room := await self.room(day, id)) and room.race:
                begun[day].add((room.race.starts_at, room.race.id))
                codes[room.race.id] = room.code
                seconds[room.code] = DailyTry(day=day, is_first=False)
        later = [race for attempts in begun.values() for _, race in sorted(attempts)[1:]]
        for code in filter(None, map(codes.get, later)):
            await self.rooms.change_if_open(
                code, lambda room, now: as_kind(room, seconds[room.code])
            )
        for ended in await self.archive.races(later):
            await self.outbox.deliver(ended)  # So that no node logs it as it was, after this.
        await self.archive.rewrite(later, ArchivedRace.as_second_attempt)
        await ledger.rewrite(map(RaceEnded.as_second_attempt, await ledger.races(later)))
        for day in recent:
            first = codes.get(min(begun[day])[1]) if begun[day] else None
            await self.daily.pass_claim(day, other, to=keep, first=first)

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
