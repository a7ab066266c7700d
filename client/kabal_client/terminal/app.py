"""The terminal client: it shows whichever scene the player's room calls for."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import ClassVar

from rich.segment import Segment
from textual.app import App
from textual.binding import Binding
from textual.color import Color
from textual.filter import LineFilter

from kabal_client import Player, Refused
from kabal_client.terminal.dialogs import Dialog, Menu
from kabal_client.terminal.home import Home
from kabal_client.terminal.look import Look, printable
from kabal_client.terminal.phrases import fault_in_words
from kabal_client.terminal.race.paused import Paused
from kabal_client.terminal.race.racing import Racing
from kabal_client.terminal.race.watching import Watching
from kabal_client.terminal.room.kinds import is_shared
from kabal_client.terminal.room.lobby import Lobby
from kabal_client.terminal.room.scene import RoomScene
from kabal_client.terminal.scene import Scene
from kabal_client.terminal.trouble import Trouble
from kabal_client.terminal.widgets import Action
from kabal_client.wording import t
from kabal_protocol.reasons import Reason
from kabal_protocol.wire import events


class Terminal(App[Exception]):
    """Its result is the failure that ended it, if any."""

    CSS_PATH = "terminal.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, player: Player, server: str, look: Look, *, is_private: bool = False):
        super().__init__()
        self.player = player
        self.server = server
        self.look = look
        self.is_private = is_private
        self.is_store_away = False
        self._filter = _OutputFilter(look)
        self._scene: Scene | None = None
        self._shown: object = None
        self._switching = asyncio.Lock()
        self._running_actions: set[str] = set()
        self._connection_shown = True, False
        self.set_class(not look.has_colour, "colourless")

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), self._filter]

    def on_mount(self) -> None:
        self.run_worker(self._follow())
        self.set_interval(0.25, self._notice_the_connection)

    def take(self, action: Action) -> None:
        """Take an action. What needs the server goes on in the background, once at a time."""
        if action.label not in self._running_actions and (work := action.act()):
            self._running_actions.add(action.label)
            self.run_worker(self._run_action(action.label, work))

    def open(self, screen: Scene | Dialog) -> None:
        self.push_screen(screen)

    def _open_scenes(self) -> list[Scene]:
        return [screen for screen in self.screen_stack if isinstance(screen, Scene)]

    def _say(self, text: str) -> None:
        self._open_scenes()[-1].say(text)

    async def _run_action(self, label: str, work: Awaitable[object]) -> None:
        words = ""
        try:
            await work
        except (Refused, ConnectionError) as fault:
            words = fault_in_words(fault)
        except Trouble as trouble:
            words = printable(str(trouble))
        self._running_actions.discard(label)
        await self._show_scene()
        if words:
            self._say(words)

    async def _follow(self) -> None:
        news = self.player.events()
        await self._show_scene()
        async for event in news:
            if isinstance(event, events.StoreState | events.RoomState):
                self.is_store_away = isinstance(event, events.StoreState) and event.away
            if not isinstance(event, events.Clock):
                await self._show_scene()
            if isinstance(event, events.Left):
                self._explain_leaving(event)
        try:
            await self.player.wait_until(lambda: False)
        except Exception as failure:
            self.exit(failure)

    async def _show_scene(self) -> None:
        async with self._switching:
            room = self.player.room
            kind = _scene_for(room, self.player.id)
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

    def _notice_the_connection(self) -> None:
        connection = self.player.is_online, self.player.is_blocked
        if connection != self._connection_shown:
            self._connection_shown = connection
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


class _OutputFilter(LineFilter):
    """The last step before the terminal: only what it can show, and nothing that commands it."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        if not self._look.has_colour:
            segments = list(Segment.remove_color(segments))
        return [Segment(self._look.fit(printable(text)), style) for text, style, _ in segments]
