"""What every scene and dialog runs in: who plays where, and how their actions are taken."""

from collections.abc import Awaitable, Sequence

from rich.segment import Segment
from textual.app import App
from textual.color import Color
from textual.filter import LineFilter
from textual.screen import Screen

from kabal_client import Player, Refused
from kabal_client.terminal.look import Look, printable
from kabal_client.terminal.phrases import fault_in_words
from kabal_client.terminal.remembered import last_draw, remember_draw
from kabal_client.terminal.trouble import Trouble
from kabal_client.terminal.widgets import Action
from kabal_protocol.rules import Draw


class Session(App[Exception]):
    """It knows no scene. Its result is the failure that ended it, if any."""

    def __init__(self, player: Player, server: str, look: Look, *, is_private: bool = False):
        super().__init__()
        self.player = player
        self.server = server
        self.look = look
        self.is_private = is_private
        self.draw = last_draw()
        """For the next new game."""
        self._filter = _OutputFilter(look)
        self._running_actions: set[str] = set()
        self.set_class(not look.has_colour, "colourless")

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), self._filter]

    def open(self, screen: Screen[None]) -> None:
        self.push_screen(screen)

    def choose_draw(self, draw: Draw) -> None:
        self.draw = draw
        remember_draw(draw)

    def create_room(self) -> Awaitable[str]:
        return self.player.create_room(draw=self.draw)

    def take(self, action: Action) -> None:
        """Take an action. What needs the server goes on in the background, once at a time."""
        if action.label not in self._running_actions and (work := action.act()):
            self._running_actions.add(action.label)
            self.run_worker(self._run_action(action.label, work))

    async def show_outcome(self, trouble: str) -> None:
        """An action has ended, with words for what went wrong if anything did."""
        raise NotImplementedError

    async def _run_action(self, label: str, work: Awaitable[object]) -> None:
        words = ""
        try:
            await work
        except (Refused, ConnectionError) as fault:
            words = fault_in_words(fault)
        except Trouble as trouble:
            words = printable(str(trouble))
        self._running_actions.discard(label)
        await self.show_outcome(words)


class _OutputFilter(LineFilter):
    """The last step before the terminal: only what it can show, and nothing that commands it."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        if not self._look.has_colour:
            segments = list(Segment.remove_color(segments))
        return [Segment(self._look.fit(printable(text)), style) for text, style, _ in segments]
