"""The terminal client: it shows whichever scene the player's room calls for."""

import asyncio
import time
from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding

from kabal_client import Player, Refused
from kabal_client.terminal.challenge import Challenge
from kabal_client.terminal.dialogs import Menu
from kabal_client.terminal.home import Home
from kabal_client.terminal.look import Look, printable
from kabal_client.terminal.phrases import fault_in_words
from kabal_client.terminal.race.paused import Paused, Waiting
from kabal_client.terminal.race.racing import Racing
from kabal_client.terminal.race.watching import Watching
from kabal_client.terminal.room.kinds import is_shared
from kabal_client.terminal.room.lobby import Lobby
from kabal_client.terminal.room.scene import RoomScene
from kabal_client.terminal.scene import Scene
from kabal_client.terminal.session import Session
from kabal_client.terminal.trouble import Trouble
from kabal_client.terminal.widgets import Action
from kabal_client.wording import t
from kabal_protocol.reasons import Reason
from kabal_protocol.wire import events

_UNKNOWN = (Reason.BAD_TOKEN, Reason.NOT_INVITED)
"""What an open and a private server say to a token that no longer works."""

_GAP_SECONDS = 1
"""Another node takes a stopping one's place before anyone needs to know."""
_ASLEEP_SECONDS = 30


class Terminal(Session):
    CSS_PATH = "terminal.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(
        self,
        player: Player,
        server: str,
        look: Look,
        *,
        is_private: bool = False,
        challenge: str | None = None,
    ):
        """A `challenge`'s table is shown first, unless the player is in their try."""
        super().__init__(player, server, look, is_private=is_private)
        self._challenge = challenge
        self._scene: Scene | None = None
        self._shown: object = None
        self._switching = asyncio.Lock()
        self._connection_shown = True, False, False
        self._server_seen_at = time.monotonic()
        self._awake_at = time.time()

    def on_mount(self) -> None:
        self.run_worker(self._follow())
        self.set_interval(0.25, self._notice_the_connection)
        self.set_interval(0.25, self._pause_after_sleep)
        self.set_interval(20, self._ask_about_player)

    async def show_outcome(self, trouble: str) -> None:
        await self._show_scene()
        if trouble:
            self._say(trouble)
            self._ask_about_player()

    def _open_scenes(self) -> list[Scene]:
        return [screen for screen in self.screen_stack if isinstance(screen, Scene)]

    def _say(self, text: str) -> None:
        self._open_scenes()[-1].say(text)

    async def _follow(self) -> None:
        news = self.player.events()
        await self._show_scene()
        if self._challenge and not self.player.room:
            self.open(Challenge(self._challenge))
        async for event in news:
            if not isinstance(event, events.Clock):
                await self._show_scene()
            if isinstance(event, events.Left):
                self._explain_leaving(event)
        try:
            await self.player.wait_until(lambda: False)
        except Exception as failure:
            self._end_with(failure)

    def _end_with(self, failure: Exception) -> None:
        is_unknown = isinstance(failure, Refused) and failure.reason in _UNKNOWN
        self.exit(Trouble(t("newcomer.signed_out")) if is_unknown else failure)

    async def _show_scene(self) -> None:
        async with self._switching:
            room = self.player.room
            kind = _scene_for(room, self.player.id)
            if kind is Racing and self._is_server_long_away():
                kind = Waiting
            wanted = kind, kind and room and (room.code, room.race and room.race.id)
            if wanted != self._shown:
                self._shown = wanted
                self._scene = kind(room) if kind and room else Home()
                # Whatever is open gives way, so that nobody reads the help through a start.
                while len(self.screen_stack) > 1:
                    await self.pop_screen()
                await self.push_screen(self._scene)
            if isinstance(self._scene, RoomScene) and room:
                self._scene.follow(room)

    def _explain_leaving(self, left: events.Left) -> None:
        why = fault_in_words(Refused(left.reason))
        if left.reason == Reason.SEAT_TAKEN:
            back = Action("enter", t("room.play_here"), lambda: self.player.join(left.code))
            self.open(Menu(t("room.elsewhere"), [back], why))
        else:
            self._say(why)
        if left.reason == Reason.REMOVED:  # A room says that of a ban and a deletion too.
            self._ask_about_player()

    def _ask_about_player(self) -> None:
        self.run_worker(self._follow_player())

    async def _follow_player(self) -> None:
        """Another device or the operator may have renamed, banned or deleted the player."""
        try:
            name = await self.player.api.my_name()
        except Refused as refusal:
            if refusal.reason in (Reason.BANNED, *_UNKNOWN):
                self._end_with(refusal)
        except ConnectionError:
            return  # The screen says that already.
        else:
            if name != self.player.name:
                self.player.name = name
                self._say(t("newcomer.renamed", name=printable(name)))

    def _is_server_long_away(self) -> bool:
        return self.player.is_server_away and time.monotonic() > self._server_seen_at + _GAP_SECONDS

    def _pause_after_sleep(self) -> None:
        """The server takes a terminal that comes back for one whose player has played on."""
        before, self._awake_at = self._awake_at, time.time()
        race = self.player.room and self.player.room.race
        is_playing = isinstance(self._scene, Racing)
        if self._awake_at > before + _ASLEEP_SECONDS and is_playing and race and race.can_pause:
            self.take(Action("b", t("table.pause"), self.player.pause))

    async def _notice_the_connection(self) -> None:
        if not self.player.is_server_away:
            self._server_seen_at = time.monotonic()
        connection = self.player.is_online, self.player.is_blocked, self._is_server_long_away()
        if connection != self._connection_shown:
            self._connection_shown = connection
            await self._show_scene()
            for scene in self._open_scenes():
                scene.redraw()


def _scene_for(
    room: events.RoomState | None, me: str
) -> Callable[[events.RoomState], RoomScene] | None:
    if room is None or (room.race is None and not is_shared(room)):
        return None
    if room.race is None or room.race.results is not None:
        return Lobby
    if room.race.paused_at is not None:
        return Paused
    is_racing = any(seat.player == me and not seat.finish for seat in room.race.seats)
    return Racing if is_racing else Watching
