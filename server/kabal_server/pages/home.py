"""The front page of someone who has played. Looking draws no deal and starts nothing."""

import asyncio
from contextlib import suppress
from math import inf

from kabal_protocol.api.daily import Attempt
from kabal_protocol.api.home import HomeGroup, HomePage
from kabal_protocol.api.players import Streak
from kabal_protocol.reasons import Refused
from kabal_server.daily.attempts import Attempts
from kabal_server.daily.daily import Daily
from kabal_server.groups.group import Group
from kabal_server.groups.groups import Groups
from kabal_server.leaderboards.ledger import Ledger
from kabal_server.leagues.schedules import Schedules
from kabal_server.players.players import Player
from kabal_server.rooms.rooms import Rooms

NOBODYS_PAGE = HomePage(
    attempt=Attempt(),
    streak=Streak(current=0, longest=0, days_played=0),
    groups=[],
    game=None,
    rooms={},
)


class HomePages:
    def __init__(
        self,
        daily: Daily,
        attempts: Attempts,
        groups: Groups,
        schedules: Schedules,
        rooms: Rooms,
        ledger: Ledger,
    ) -> None:
        self._daily = daily
        self._attempts = attempts
        self._groups = groups
        self._schedules = schedules
        self._rooms = rooms
        self._ledger = ledger

    async def page(self, player: Player, paused: list[str]) -> HomePage:
        boards, groups = await self._ledger.reader(), await self._groups.of(player.id)
        shown = await asyncio.gather(*(self._group(group, player.id) for group in groups))
        attempt = await self._attempts.of(boards, self._daily.today(), player.id)
        games = [await self._game_in_last_room(player), attempt.room, *paused]
        return HomePage(
            attempt=attempt,
            streak=await self._attempts.streak(boards, player.id),
            groups=sorted(shown, key=_urgency),
            game=next(filter(None, games), None),
            rooms={},
        )

    async def _group(self, group: Group, player: str) -> HomeGroup:
        schedule = await self._schedules.page(group)
        return HomeGroup(
            **dict(group.summary(player)),
            next_match=next(iter(schedule.matches), None),
            is_match_on=schedule.running is not None,
        )

    async def _game_in_last_room(self, player: Player) -> str | None:
        if player.room:
            with suppress(Refused):
                room = await self._rooms.peek(player.room)
                seats = room.race.seats if room.race and room.is_racing else ()
                if any(seat.player == player.id and seat.finish is None for seat in seats):
                    return room.code
        return None


def _urgency(group: HomeGroup) -> tuple[bool, float]:
    return not group.is_match_on, group.next_match.starts_at if group.next_match else inf
