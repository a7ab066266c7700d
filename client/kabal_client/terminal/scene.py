"""What every screen has: a heading, a notice, and the keys that work on it."""

from rich.table import Table
from rich.text import Text
from textual import events, getters
from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import Screen

from kabal_client import Player, Refused
from kabal_client.terminal.phrases import fault_in_words
from kabal_client.terminal.session import Session
from kabal_client.terminal.widgets import Action, RichText, key_bar
from kabal_client.wording import t

_FRESH_SECONDS = 5


class Scene(Screen[None]):
    app = getters.app(Session)
    _said = ""

    @property
    def player(self) -> Player:
        return self.app.player

    # What each scene fills in

    def heading(self) -> str:
        return ""

    def corner(self) -> Text:
        return Text()

    def body(self) -> ComposeResult:
        return ()

    def notice(self) -> Text:
        """What stands below the body while nothing has been said."""
        return Text()

    def actions(self) -> list[Action]:
        """The keys of the bar at the foot."""
        return []

    def body_actions(self) -> list[Action]:
        """The keys that the body shows by itself."""
        return []

    # What they share

    def compose(self) -> ComposeResult:
        yield RichText(self._top_line, id="top")
        with Container(id="body"):
            yield from self.body()
        yield RichText(lambda: Text(self._said, "alarm") or self.notice(), id="notice")
        yield RichText(lambda: key_bar(self.actions(), self.app.size.width - 2), id="keys")

    def say(self, text: str) -> None:
        """Show a notice until the player does something."""
        self._said = text
        self.redraw()

    def close(self) -> None:
        if self.is_active:
            self.dismiss()

    def redraw(self) -> None:
        for widget in self.query(RichText):
            widget.redraw()

    def on_key(self, event: events.Key) -> None:
        if self.app.screen.is_modal:  # Typed before the question that an earlier key opened.
            event.stop()
            again = events.Key(event.key, event.character)
            self.app.screen.call_after_refresh(self.app.post_message, again)
            return
        self.say("")
        key = event.key.lower()
        for action in [*self.actions(), *self.body_actions()]:
            if action.key == key:
                event.stop()
                self.app.take(action)
                return

    def _top_line(self) -> Table:
        heading = Text.assemble(("Kabal", "strong"), "  ", self.heading())
        if self.player.is_blocked:
            heading = Text(t("terminal.blocked"), "alarm")
        elif not self.player.is_online:
            why = "server_away" if self.player.is_server_away else "lost"
            heading = Text(t(f"room.trouble_{why}"), "alarm")
        line = Table.grid(expand=True, padding=(0, 0, 0, 2))
        line.add_column(ratio=1, no_wrap=True)
        line.add_column(no_wrap=True)
        line.add_row(heading, self.corner())
        return line


class FetchedScene(Scene):
    """One that shows a page of the HTTP API, and keeps it fresh."""

    async def read(self) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.fetch()
        self.set_interval(_FRESH_SECONDS, self.fetch)

    def fetch(self) -> None:
        self.run_worker(self._read_or_say_why(), exclusive=True)

    async def _read_or_say_why(self) -> None:
        try:
            await self.read()
            self.say("")
        except (Refused, ConnectionError) as fault:
            self.say(fault_in_words(fault))
