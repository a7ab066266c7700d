"""The keys, the rules and the nine tips."""

from rich.console import Group
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll

from kabal_client.terminal.scene import Scene
from kabal_client.terminal.table.piles import CELLS, KEY_OF
from kabal_client.terminal.widgets import Action, RichText, key_cap
from kabal_client.wording import t, texts_of
from kabal_protocol.cards import SUITS


def help_action(scene: Scene) -> Action:
    return Action("question_mark", t("terminal.help"), lambda: scene.app.open(Help()))


class Help(Scene):
    def heading(self) -> str:
        return t("terminal.help")

    def body(self) -> ComposeResult:
        yield VerticalScroll(RichText(self._text))

    def notice(self) -> Text:
        return Text(t("terminal.scroll"), "soft")

    def actions(self) -> list[Action]:
        return [Action("escape", t("room.close"), self.close)]

    def body_actions(self) -> list[Action]:
        return [Action(key, "", self.close) for key in ("question_mark", "q", "enter")]

    def _text(self) -> Group:
        keys = {
            key_cap("space"): t("table.key_draw"),
            "1-7 W": t("table.key_pick"),
            "1-7 F": f"{t('table.key_put')}. {t('terminal.key_run')}",
            " ".join(key_cap(KEY_OF[cell]) for cell in CELLS): t("table.key_foundation"),
            "Esc": t("table.key_cancel"),
            "A": t("table.key_safe"),
            "Z": t("table.key_undo"),
            "H": t("table.key_hint"),
            "B": t("table.key_pause"),
            "R": t("room.restart"),
            "G": t("room.give_up"),
            "L": t("terminal.key_last_minute"),
            "M": t("terminal.key_members"),
            "Q": t("terminal.key_quit"),
            t("terminal.mouse"): t("terminal.by_mouse"),
        }
        if not self.app.look.has_unicode:
            keys[" ".join(SUITS)] = ", ".join(t(f"table.suit_{suit}") for suit in SUITS)
        if not self.app.look.has_colour:
            keys["( ) [ ]"] = t("terminal.brackets")
        tips = [(str(number), tip) for number, tip in enumerate(texts_of("tips"), start=1)]
        return Group(
            _section(t("room.controls"), list(keys.items())),
            _section(t("room.rules"), [("·", rule) for rule in texts_of("rules")]),
            _section(t("room.tips"), tips),
        )


def _section(title: str, rows: list[tuple[str, str]]) -> Group:
    table = Table.grid(padding=(0, 2, 0, 0))
    table.add_column(style="key", no_wrap=True)
    for row in rows:
        table.add_row(*row)
    return Group(Text(title, "strong"), table, "")
