"""Changes to a player that must reach their rooms, their groups and the boards."""

from contextlib import suppress

from kabal_protocol.reasons import Refused
from kabal_protocol.wire.shapes import Millis
from kabal_server.contests.challenges.stored import StoredChallenges
from kabal_server.groups.groups import Groups
from kabal_server.play.rooms.player_changes import cut_off, expel, number_namesakes, renamed
from kabal_server.play.rooms.room import Room
from kabal_server.play.rooms.rooms import Rooms
from kabal_server.players.credentials import Credentials
from kabal_server.players.players import Player, Players
from kabal_server.results.ledger import Ledger


class PlayerChanges:
    def __init__(
        self,
        players: Players,
        credentials: Credentials,
        rooms: Rooms,
        groups: Groups,
        ledger: Ledger,
        challenges: StoredChallenges,
    ) -> None:
        self._players = players
        self._credentials = credentials
        self._rooms = rooms
        self._groups = groups
        self._ledger = ledger
        self._challenges = challenges

    async def rename(self, player: Player, typed: str) -> str:
        name = await self._players.rename(player.id, typed)
        await self.spread_name(player.id, name)
        if player.room:
            with suppress(Refused):  # It has expired.
                room = await self._rooms.peek(player.room)
                await number_namesakes(room, self._rooms, self._players)
        return name

    async def spread_name(self, player: str, name: str) -> None:
        """To every room that holds a copy."""
        ids = await self._players.merges.ids_of(player)
        await self._rooms.change_all_that_name(ids, lambda room, now: renamed(room, ids, name))

    async def check_sockets(self, player: str) -> None:
        """Have the player's sockets in rooms sign in again, which a signed-out device cannot."""
        await self._rooms.change_all_that_name([player], lambda room, _: cut_off(room, player))

    async def ban(self, player: Player, *, banned: bool) -> None:
        """A rebuild is then owed."""

        def put_out(room: Room, now: Millis) -> Room:
            has_seat = room.race is not None and room.race.seat_of(player.id) is not None
            return expel(room, player.id, now) if has_seat or player.id in room.members else room

        await self._players.update(player.id, banned="1" if banned else "")
        if banned:
            await self._credentials.subscriptions(player.id)  # Which drops them.
            await self._rooms.change_if_open(player.room, put_out)
        await self._ledger.follow_ban(player.id, banned=banned)
        await self._groups.follow_ban(player.id)
        if banned:  # Another device may be in another room. The search is slow, so it comes last.
            await self._rooms.change_all_that_name([player.id], put_out)

    async def delete(self, player: Player) -> None:
        """The token goes last, so that a deletion which fails half way can be asked for again."""
        ids = await self._players.merges.ids_of(player.id)

        def without_trace(room: Room, now: Millis) -> Room:
            return expel(renamed(room, ids, ""), player.id, now)

        await self._players.begin_deletion(player.id)
        await self._rooms.change_all_that_name(ids, without_trace)
        await self._groups.leave_all(player.id)
        await self._challenges.forget(player.id)
        await self._ledger.take_off(player.id)
        for id in reversed(ids):
            await self._players.erase(id)
