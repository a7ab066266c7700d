"""The front page of someone who has played. Looking draws no deal and starts nothing."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from math import inf

from kabal_protocol.api.daily import Attempt
from kabal_protocol.api.home import HomeGroup, HomePage
from kabal_protocol.reasons import Refused
from kabal_server.contests.daily.attempts import NO_STREAK, Attempts
from kabal_server.contests.daily.daily import Daily
from kabal_server.groups.group import Group
from kabal_server.groups.groups import Groups
from kabal_server.groups.planned.schedules import Schedules
from kabal_server.news.items import NewsItems
from kabal_server.play.rooms.rooms import Rooms
from kabal_server.players.players import Player
from kabal_server.results.ledger import Ledger

NOBODYS_PAGE = HomePage(
    news=[], attempt=Attempt(), streak=NO_STREAK, groups=[], game=None, rooms={}
)


@dataclass(frozen=True, slots=True)
class HomePages:
    news: NewsItems
    daily: Daily
    attempts: Attempts
    groups: Groups
    schedules: Schedules
    rooms: Rooms
    ledger: Ledger

    async def page(self, player: Player, paused: list[str]) -> HomePage:
        boards, groups = await self.ledger.reader(), await self.groups.of(player.id)
        shown = await asyncio.gather(*(self._group(group, player.id) for group in groups))
        attempt = await self.attempts.of(boards, self.daily.today(), player.id)
        games = [await self._game_in_last_room(player), attempt.room, *paused]
        return HomePage(
            news=await self.news.of(player.id),
            attempt=attempt,
            streak=await self.attempts.streak(boards, player.id),
            groups=sorted(shown, key=_urgency),
            game=next(filter(None, games), None),
            rooms={},
        )

    async def _group(self, group: Group, player: str) -> HomeGroup:
        schedule = await self.schedules.page(group)
        return HomeGroup(
            **dict(group.summary(player)),
            next_match=next(iter(schedule.matches), None),
            is_match_on=schedule.running is not None,
        )

    async def _game_in_last_room(self, player: Player) -> str | None:
        if player.room:
            with suppress(Refused):
                room = await self.rooms.peek(player.room)
                seats = room.race.seats if room.race and room.is_racing else ()
                if any(seat.player == player.id and seat.finish is None for seat in seats):
                    return room.code
        return None


def _urgency(group: HomeGroup) -> tuple[bool, float]:
    return not group.is_match_on, group.next_match.starts_at if group.next_match else inf
