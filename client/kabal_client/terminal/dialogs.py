"""Small questions over a scene: choose one, confirm, or type a line."""

from collections.abc import Awaitable, Callable, Sequence
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual import events, getters
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input

from kabal_client.terminal.session import Session
from kabal_client.terminal.widgets import Action, RichText, action_text, key_cap
from kabal_client.wording import t
from kabal_protocol.notation import card_named, items_of
from kabal_protocol.typed import trimmed

_LINE_BREAK = "↵"
_MOST_ROWS = 12


class Choices(RichText, can_focus=True):
    """A list of actions, taken by their keys, by the arrows and Enter, or by a click."""

    def __init__(self, actions: Sequence[Action], take: Callable[[Action], None]) -> None:
        super().__init__(self._rows)
        self._actions = actions
        self._take = take
        self._at = 0

    def on_key(self, event: events.Key) -> None:
        key = event.key.lower()
        keyed = next((action for action in self._actions if action.key == key), None)
        if key in ("up", "down"):
            self._at = (self._at + (1 if key == "down" else -1)) % len(self._actions)
            self.refresh()
        elif keyed or key == "enter":
            self._take(keyed or self._actions[self._at])
        else:
            return
        event.stop()

    def on_click(self, event: events.Click) -> None:
        if (row := self._first + event.y) < len(self._actions):
            self._take(self._actions[row])

    @property
    def _first(self) -> int:
        return max(0, self._at - _MOST_ROWS + 1)

    def _rows(self) -> Table:
        rows = Table.grid(padding=(0, 2, 0, 0))
        for _ in range(3):
            rows.add_column(no_wrap=True)
        for row, action in list(enumerate(self._actions))[self._first :][:_MOST_ROWS]:
            mark, style = (">", "strong") if row == self._at else (" ", "")
            cap = Text.assemble((mark, style), " ", (key_cap(action.key), "key"))
            rows.add_row(cap, Text(action.label, style), Text(action.note, "soft"))
        return rows


class Dialog(ModalScreen[None]):
    BINDINGS: ClassVar = [("escape", "dismiss")]
    WAY_OUT = "room.cancel"
    app = getters.app(Session)

    def __init__(self, question: str, note: str) -> None:
        super().__init__()
        self._words = Text.assemble((question, "strong"), note and f"\n\n{note}")

    def answers(self) -> ComposeResult:
        return ()

    def compose(self) -> ComposeResult:
        with Vertical():
            yield RichText(lambda: self._words)
            yield from self.answers()
            yield RichText(lambda: action_text("escape", t(self.WAY_OUT)), id="cancel")

    def answer(self, action: Action) -> None:
        if self.is_active:
            self.dismiss()
            self.app.take(action)


class Notice(Dialog):
    WAY_OUT = "room.close"


class Menu(Dialog):
    def __init__(self, question: str, actions: Sequence[Action], note: str = "") -> None:
        super().__init__(question, note)
        self._actions = actions

    def answers(self) -> ComposeResult:
        yield Choices(self._actions, self.answer)


class Ask(Dialog):
    def __init__(self, question: str, use: Callable[[str], Awaitable[object]], note: str = ""):
        super().__init__(question, note)
        self._use = use

    def answers(self) -> ComposeResult:
        yield _Line(compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if text := trimmed(event.value.replace(_LINE_BREAK, "\n")):
            self.answer(Action("enter", text, lambda: self._use(text)))


class _Line(Input):
    def _on_paste(self, event: events.Paste) -> None:
        """A deck may come on many lines, of which Input would keep only the first."""
        event.prevent_default().stop()
        self.insert_text_at_cursor(_on_one_line(event.text).replace("\t", " "))
        self.call_after_refresh(self.scroll_to, self.content_width, animate=False, force=True)


def _on_one_line(text: str) -> str:
    """Line breaks are kept as marks where they part piles, since that shows a deck's order."""
    lines = text.splitlines()
    cards = items_of(text)
    is_a_card_a_line = all(map(card_named, cards)) and all(len(items_of(n)) < 2 for n in lines)
    return " ".join(cards) if is_a_card_a_line and len(cards) > 1 else _LINE_BREAK.join(lines)
