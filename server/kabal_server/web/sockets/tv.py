"""A socket that only shows a room. It has no player and no seat, and so is never sent a card."""

import asyncio
from contextlib import suppress

from kabal_protocol.reasons import Refused
from kabal_protocol.wire.events import CloseCode, TvWelcome
from kabal_protocol.wire.requests import TvHello
from kabal_server.play.rooms import tvs
from kabal_server.play.rooms.codes import read_code
from kabal_server.play.rooms.room import Room
from kabal_server.store import STORE_FAULTS
from kabal_server.web.addresses import Caller
from kabal_server.web.floors import Floors
from kabal_server.web.sockets.room_feed import RoomFeed
from kabal_server.web.sockets.room_feeds import RoomFeeds
from kabal_server.web.sockets.sender import Sender


class Tv:
    def __init__(self, floors: Floors, feeds: RoomFeeds, sender: Sender) -> None:
        self._floors = floors
        self._feeds = feeds
        self.sender = sender
        self.features = frozenset[str]()
        self._socket = floors.play.presence.new_socket()
        self.feed: RoomFeed | None = None
        self._viewer = tvs.Viewer()

    async def greet(self, hello: TvHello, caller: Caller, page: str | None) -> None:
        """A TV's only way in."""
        floors = self._floors
        await floors.admin.invitation.admit(hello.token, caller.address, hello.invite)
        async with floors.quotas.guessing(caller.address):
            code = read_code(hello.code)
            self._viewer = await self._identify(hello, code)
            room = await self._enter(code)
        self.sender.send(
            TvWelcome(
                now=floors.store.now(), address=caller.links_start, reach=caller.reach, page=page
            )
        )
        self.features = frozenset(hello.features)
        self.feed = self._feeds.of(room)
        self.feed.subscribe(self, is_tv=True)
        floors.tasks.spawn(self._close_when_not_invited(hello, caller))

    def detach(self, *, notify: bool) -> None:
        feed, self.feed = self.feed, None
        if feed:
            self._feeds.unsubscribe(self, feed)
            self._floors.play.presence.exit(self._socket, feed.room.code)
            if notify:
                self._feeds.refresh(feed.room.code)

    def update(self, room: Room) -> None:
        # A failover or a lapsed lease has dropped it, so no news would reach it.
        if self._socket not in room.tvs:
            self.sender.close(CloseCode.RECONNECT)
        elif self._viewer.is_removed_from(room):
            self.sender.close(CloseCode.RECONNECT)  # Its next greeting is told why.

    def resync(self) -> None:
        """It has no game to forget."""

    async def _close_when_not_invited(self, hello: TvHello, caller: Caller) -> None:
        """A TV needs no player, so it is shut out by going private, or by a new invitation."""
        floors = self._floors
        try:
            while not self.sender.is_closed:
                await asyncio.sleep(floors.settings.heartbeat_seconds)
                with suppress(*STORE_FAULTS):
                    await floors.admin.invitation.admit(hello.token, caller.address, hello.invite)
        except Refused:
            self.sender.close(CloseCode.RECONNECT)  # Its next greeting is told why.

    async def _identify(self, hello: TvHello, code: str) -> tvs.Viewer:
        try:
            player = await self._floors.players.sign_in(hello.token or "")
        except Refused:
            return tvs.Viewer(hello.tab)
        in_group = await self._floors.groups.membership.check_entry(code, player.id)
        return tvs.Viewer(hello.tab, player.id, in_group)

    async def _enter(self, code: str) -> Room:
        floors, most = self._floors, self._floors.settings.max_tvs
        floors.play.presence.enter(self._socket, code)
        try:
            return await floors.play.rooms.change(
                code, lambda room, now: tvs.add(room, self._socket, self._viewer, most, now)
            )
        except BaseException:
            floors.play.presence.exit(self._socket, code)
            raise
