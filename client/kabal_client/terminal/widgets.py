"""Drawing with Rich in the styles of the stylesheet, and the keys that a screen offers."""

from collections.abc import Awaitable, Callable, Iterable
from functools import cached_property
from typing import ClassVar, NamedTuple

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.style import Style
from rich.table import Table
from rich.text import Text
from rich.theme import Theme
from textual import events
from textual.widget import Widget

from kabal_client.wording import t

_STYLES = (
    *("soft", "strong", "key", "alarm", "track", "cell", "card-back"),
    *("red-card", "black-card", "lit-red-card", "lit-black-card"),
)


class Action(NamedTuple):
    """Something that the player can do now, by a key or by a click on its label."""

    key: str
    label: str
    act: Callable[[], Awaitable[object] | None]
    note: str = ""


def key_cap(key: str) -> str:
    named = {"space": t("table.space_bar"), "escape": "Esc", "question_mark": "?"}
    return named.get(key, key.capitalize())


def action_text(key: str, label: str) -> Text:
    clickable = Style(meta={"key": key})
    return Text.assemble((key_cap(key), "key"), " ", label, style=clickable)


def key_bar(actions: Iterable[Action], width: int) -> Text:
    """As many actions to a line as fit, none broken in two."""
    lines = [Text()]
    for text in (action_text(action.key, action.label) for action in actions):
        if lines[-1].cell_len + text.cell_len > width:
            lines.append(Text())
        lines[-1].append_text(text).append("  ")
    for line in lines:
        line.rstrip()
    return Text("\n").join(lines)


def players_grid(*, has_places: bool = True, figures: int = 1) -> Table:
    """For rows of a place, a name, some figures and a note."""
    table = Table.grid(padding=(0, 2, 0, 0))
    if has_places:
        table.add_column(justify="right", no_wrap=True)
    table.add_column(no_wrap=True, max_width=24)
    for _ in range(figures):
        table.add_column(justify="right", no_wrap=True)
    table.add_column(style="soft")
    return table


class RichText(Widget):
    """Shows what `draw` returns. Its text names styles as the stylesheet does: `soft`, `key`."""

    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar = set(_STYLES)

    def __init__(self, draw: Callable[[], RenderableType], id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw = draw

    def render(self) -> RenderableType:
        return _Themed(self._draw(), self._theme)

    def redraw(self) -> None:
        height = self.styles.height
        self.refresh(layout=height is not None and height.is_auto)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)

    @cached_property
    def _theme(self) -> Theme:
        return Theme({name: self.get_component_rich_style(name, partial=True) for name in _STYLES})


class _Themed(NamedTuple):
    content: RenderableType
    theme: Theme

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        # With markup off, no name can be read as any.
        with console.use_theme(self.theme):
            return list(console.render(self.content, options.update(markup=False)))
