"""One greeted socket: its player, and its place in a room."""

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.events import CloseCode, Left
from kabal_protocol.wire.requests import PlayMove
from kabal_protocol.wire.shapes import Millis, Role
from kabal_server.nodes.services import Services
from kabal_server.players.players import Player
from kabal_server.rooms import lobby
from kabal_server.rooms.room import Member, Room
from kabal_server.rooms.rooms import Transition
from kabal_server.rooms.stored import Change
from kabal_server.sockets.audience import Audience
from kabal_server.sockets.audiences import Audiences
from kabal_server.sockets.outlet import Outlet
from kabal_server.sockets.table import Table, refuse_move


class Visit:
    def __init__(
        self,
        node: Services,
        audiences: Audiences,
        outlet: Outlet,
        player: Player,
        token: str,
        tab: str,
        address: str,
    ) -> None:
        self.node = node
        self._audiences = audiences
        self.outlet = outlet
        self.player = player
        self._token = token
        self._tab = tab
        self.address = address
        self._socket = node.presence.new_socket()
        self.audience: Audience | None = None
        self.table: Table | None = None

    def in_room(self) -> Audience:
        if self.audience is None:
            raise Refused(Reason.NOT_IN_ROOM)
        return self.audience

    def table_in(self, race: str) -> Table:
        if self.table and self.table.race.id == race:
            return self.table
        self.in_room().room.running_race(race)
        raise Refused(Reason.NO_SEAT)

    async def play(self, move: PlayMove) -> None:
        try:
            table = self.table_in(move.race)
        except Refused as refusal:
            refuse_move(self.outlet, move.race, move.number, move.move, refusal)
        else:
            await table.play(move.number, move.move)

    async def change_room(self, transition: Transition) -> Room:
        def while_seated(room: Room, now: Millis) -> Room | Change:
            if room.member(self.player.id).socket != self._socket:
                raise Refused(Reason.SEAT_TAKEN)
            return transition(room, now)

        return await self.node.rooms.change(self.in_room().room.code, while_seated)

    async def join(self, code: str, role: Role | None = None, reconnect: bool = False) -> None:
        node = self.node
        # Again, since the player may have been renamed, banned or deleted since the greeting.
        player = self.player = await node.players.sign_in(self._token)
        arrival = Member(
            player=player.id,
            name=player.name,
            kind="bot" if player.bot else "person",
            tab=self._tab,
            socket=self._socket,
        )
        most = node.settings.max_watchers
        before = self.audience.room.code if self.audience else None
        node.presence.enter(self._socket, code)
        try:
            room = await node.rooms.change(
                code, lambda room, now: lobby.join(room, arrival, role, reconnect, most, now)
            )
        except BaseException:
            if code != before:
                node.presence.exit(self._socket, code)
            raise

        self.step_out(tell=code != before)
        node.presence.enter(self._socket, code)
        self.audience = self._audiences.of(room)
        self.audience.admit(self)
        if player.room != code:
            await node.players.update(player.id, room=code)

    async def leave(self) -> None:
        def leave(room: Room, now: Millis) -> Room:
            member = room.members.get(self.player.id)
            is_ours = member is not None and member.socket == self._socket
            return lobby.leave(room, self.player.id, now) if is_ours else room

        if self.audience:
            code = self.audience.room.code
            self.step_out(tell=False)
            await self.node.rooms.change(code, leave)
            await self.node.players.update(self.player.id, room="")

    def step_out(self, *, tell: bool) -> None:
        """Stop following the room. The member and any seat stay, away."""
        audience, self.audience = self.audience, None
        self._clear_table()
        if audience:
            code = audience.room.code
            self._audiences.dismiss(self, audience)
            self.node.presence.exit(self._socket, code)
            if tell:
                self._audiences.refresh(code)

    def follow(self, room: Room) -> None:
        member = room.members.get(self.player.id)
        if member is None or member.socket != self._socket:
            self._lose_place(room, member)
        elif self.table and room.race and room.race.id == self.table.race.id:
            self.table.follow(room.race)
        else:
            self._clear_table()
            seat = room.race.seat_of(self.player.id) if room.race else None
            if room.race and seat is not None:
                audience, on_win = self.in_room(), self._audiences.refresh
                self.table = Table(
                    self.node, self.outlet, self._socket, audience, room.race, seat, on_win
                )
                self.table.deal_soon()

    def start_over(self) -> None:
        if self.table:
            self.table.start_over()

    def _lose_place(self, room: Room, member: Member | None) -> None:
        self.step_out(tell=False)
        if member and member.tab != self._tab:
            self.outlet.send(Left(code=room.code, reason=Reason.SEAT_TAKEN))
        elif self.player.id in room.removed:
            self.outlet.send(Left(code=room.code, reason=Reason.REMOVED))
        else:
            # This tab has a newer socket, or a failover lost the join.
            self.outlet.close(CloseCode.RECONNECT)

    def _clear_table(self) -> None:
        if self.table:
            self.table.stop_waiting_to_deal()
        self.table = None
