"""A player's latest practice games, so that any device finds the way back to a paused one."""

from contextlib import suppress

from kabal_protocol.reasons import Refused
from kabal_server.play.rooms import pausing, racing
from kabal_server.play.rooms.room import Room
from kabal_server.play.rooms.rooms import Rooms
from kabal_server.players.players import Players

_MOST_LISTED = 5
"""An older game is still kept, but only its link leads to it."""


class UnfinishedGames:
    def __init__(self, players: Players, rooms: Rooms) -> None:
        self._players = players
        self._rooms = rooms

    async def of(self, player: str) -> list[str]:
        """Their rooms' codes, with the one that was last opened first."""
        codes = []
        for code in await self._players.practice_rooms(player):
            with suppress(Refused):  # It has closed.
                room = await self._rooms.peek(code)
                if pausing.is_unfinished(room) and player in room.members:
                    codes.append(code)
        return codes

    async def opened(self, player: str, room: Room, left: Room | None) -> None:
        """Going straight from a running practice game to another gives up the first."""
        if not (room.mode.is_solo and room.kind.unranked and len(room.members) == 1):
            return
        codes = [code for code in await self.of(player) if code != room.code]
        if left and left.code in codes and left.race and left.race.paused_at is None:
            codes.remove(left.code)
            await self._rooms.change_if_open(
                left.code, lambda it, now: racing.abandon(it, player, now)
            )
        await self._list(player, [room.code, *codes])

    async def merge(self, keep: str, other: str) -> None:
        listed = [await self._players.practice_rooms(id) for id in (keep, other)]
        await self._list(keep, [*dict.fromkeys(listed[0] + listed[1])])

    async def _list(self, player: str, codes: list[str]) -> None:
        await self._players.update(player, practice=" ".join(codes[:_MOST_LISTED]))
