"""One greeted socket: its player, and its place in a room."""

from collections.abc import Awaitable, Callable
from typing import get_args

from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.events import CloseCode, Left
from kabal_protocol.wire.requests import Hello, PlayMove, Request
from kabal_protocol.wire.shapes import Feature, Millis, Role, Rules
from kabal_server.play.rooms import lobby, pausing
from kabal_server.play.rooms.room import Member, Room
from kabal_server.play.rooms.rooms import Transition
from kabal_server.play.rooms.sequencer import refused_move
from kabal_server.play.rooms.stored import Change
from kabal_server.players.players import Player
from kabal_server.store import keys
from kabal_server.web.floors import Floors
from kabal_server.web.sockets.link import Link
from kabal_server.web.sockets.live_game import LiveGame, send_reply
from kabal_server.web.sockets.room_feed import RoomFeed
from kabal_server.web.sockets.room_feeds import RoomFeeds
from kabal_server.web.sockets.sender import Sender

FEATURES: tuple[Feature, ...] = get_args(Feature)
_REMEMBERED_SECONDS = 10 * 60


class Session:
    def __init__(
        self,
        floors: Floors,
        feeds: RoomFeeds,
        sender: Sender,
        link: Link,
        player: Player,
        token: str,
        hello: Hello,
        address: str,
    ) -> None:
        self.floors = floors
        self._feeds = feeds
        self.sender = sender
        self._link = link
        self.player = player
        self._token = token
        self._tab = hello.tab
        self.features = frozenset(hello.features).intersection(FEATURES)
        self.address = address
        self._socket = floors.play.presence.new_socket()
        self.feed: RoomFeed | None = None
        self.game: LiveGame | None = None

    async def sign_in_again(self) -> bool:
        """Since the greeting, the player may have been renamed, signed out, banned or deleted.

        False if they have been merged into another, which takes a new greeting to tell.
        """
        player = await self.floors.players.sign_in(self._token)
        if player.id == self.player.id:
            self.player = player
        return self.player is player

    def in_room(self) -> RoomFeed:
        if self.feed is None:
            raise Refused(Reason.NOT_IN_ROOM)
        return self.feed

    def check_can_play(self, *rules: Rules) -> None:
        if not self._can_play(*rules):
            raise Refused(Reason.UPGRADE_FOR_DRAW_ONE, "draw one needs the feature `draw_one`")

    def game_in(self, race: str) -> LiveGame:
        if self.game and self.game.race.id == race:
            return self.game
        self.in_room().room.running_race(race)
        raise Refused(Reason.NO_SEAT)

    async def unpaused_game_in(self, race: str) -> LiveGame:
        """A move ends a pause, so none is lost that was waiting for the connection."""
        if self.game_in(race).race.paused_at is not None:
            await self.change_room(lambda room, now: pausing.resume(room, race, now))
        return self.game_in(race)

    async def play(self, move: PlayMove) -> None:
        try:
            game = await self.unpaused_game_in(move.race)
        except Refused as refusal:
            send_reply(self.sender, refused_move(move.race, move.number, move.move, refusal))
        else:
            await game.play(move.number, move.move)

    def name_of(self, request: Request) -> str | None:
        """The same when it is sent again, if the client never gives two requests one id."""
        return f"{request.id} {self._tab}" if "unique_ids" in self.features else None

    async def once(self, request: Request, make: Callable[[], Awaitable[str]]) -> str:
        """What `make` names, or named when this request first came."""
        if self.name_of(request) is None:
            return await make()
        store, key = self.floors.store, keys.request(self.player.id, request.id, self._tab)
        first: bytes | None = await store.call("GET", key)
        if first is None:  # If two nodes make one at the same moment, both get the first one's.
            made = await make()
            first = await store.call("SET", key, made, "NX", "GET", "EX", _REMEMBERED_SECONDS)
            first = first or made.encode()
        return first.decode()

    async def change_room(self, transition: Transition) -> Room:
        def while_seated(room: Room, now: Millis) -> Room | Change:
            if room.member(self.player.id).socket != self._socket:
                raise Refused(Reason.SEAT_TAKEN)
            return transition(room, now)

        return await self.floors.play.rooms.change(self.in_room().room.code, while_seated)

    async def join(self, code: str, role: Role | None = None, reconnect: bool = False) -> None:
        floors, player = self.floors, self.player
        arrival = Member(
            player=player.id,
            name=player.name,
            label=player.label,
            kind="bot" if player.bot else "person",
            tab=self._tab,
            socket=self._socket,
            lacks_draw_one="draw_one" not in self.features,
        )
        in_group = await floors.groups.membership.check_entry(code, player.id)
        most = floors.settings.max_watchers
        left = self.feed.room if self.feed else None
        before = left.code if left else None

        def join(room: Room, now: Millis) -> Room:
            self.check_can_play(*room.rules_met_by(player.id))
            room = lobby.join(room, arrival, role, reconnect, most, now, in_group=in_group)
            shows_pauses = "pause" in self.features
            return pausing.joined(room, now, shows_pauses=shows_pauses, is_same_tab=reconnect)

        floors.play.presence.enter(self._socket, code)
        try:
            room = await floors.play.rooms.change(code, join)
        except BaseException:
            if code != before:
                floors.play.presence.exit(self._socket, code)
            raise

        self.detach(notify=code != before)
        floors.play.presence.enter(self._socket, code)
        feed = self.feed = self._feeds.of(room)
        feed.subscribe(self, in_group=in_group)
        await feed.number_namesakes()
        if player.room != code:
            await floors.players.update(player.id, room=code)
            await floors.play.unfinished_games.opened(player.id, room, left)

    async def leave(self) -> None:
        if self.feed:
            code = self.feed.room.code
            self.detach(notify=False)
            await self.floors.play.rooms.change(code, self._without_us)
            await self.floors.players.update(self.player.id, room="")

    def detach(self, *, notify: bool) -> None:
        """Stop following the room. The member and any seat stay, away."""
        feed, self.feed = self.feed, None
        self._drop_game()
        if feed:
            code = feed.room.code
            self._feeds.unsubscribe(self, feed)
            self.floors.play.presence.exit(self._socket, code)
            if notify:
                self._feeds.refresh(code)

    def update(self, room: Room) -> None:
        member = room.members.get(self.player.id)
        if member is None or member.socket != self._socket:
            self._lose_place(room, member)
        elif not self._can_play(*room.rules_met_by(self.player.id)):
            self.detach(notify=False)
            # Out, and not just away, or the next race would wait for them.
            self.floors.tasks.spawn(self.floors.play.rooms.change(room.code, self._without_us))
            self.sender.send(Left(code=room.code, reason=Reason.UPGRADE_FOR_DRAW_ONE))
        elif self.game and room.race and room.race.id == self.game.race.id:
            self.game.update(room.race)
        else:
            self._drop_game()
            seat = room.race.seat_of(self.player.id) if room.race else None
            if room.race and seat is not None:
                feed, on_win = self.in_room(), self._feeds.refresh
                self.game = LiveGame(
                    self.floors,
                    self.sender,
                    self._link,
                    self._socket,
                    feed,
                    room.race,
                    seat,
                    on_win,
                )
                self._link.ping()
                self.game.send_snapshot_soon()

    def resync(self) -> None:
        if self.game:
            self.game.resync()

    def _without_us(self, room: Room, now: Millis) -> Room:
        member = room.members.get(self.player.id)
        is_ours = member is not None and member.socket == self._socket
        return lobby.leave(room, self.player.id, now) if is_ours else room

    def _can_play(self, *rules: Rules) -> bool:
        return "draw_one" in self.features or all(each.draw == 3 for each in rules)

    def _lose_place(self, room: Room, member: Member | None) -> None:
        self.detach(notify=False)
        if member and member.tab != self._tab:
            self.sender.send(Left(code=room.code, reason=Reason.SEAT_TAKEN))
        elif self.player.id in room.removed:
            self.sender.send(Left(code=room.code, reason=Reason.REMOVED))
        else:
            # This tab has a newer socket, or a failover lost the join.
            self.sender.close(CloseCode.RECONNECT)

    def _drop_game(self) -> None:
        if self.game:
            self.game.cancel_timer()
        self.game = None
