"""A game for whoever is done while the others race on.

The terminal holds it, so the player stays in the room, and it is not counted.
"""

import asyncio

from rich.text import Text
from textual.app import ComposeResult

from kabal_client.terminal.help import help_action
from kabal_client.terminal.phrases import in_a_row
from kabal_client.terminal.scene import Scene
from kabal_client.terminal.table.table import Table
from kabal_client.terminal.widgets import Action
from kabal_client.wording import t
from kabal_protocol import Game
from kabal_protocol.tips import is_stuck


class _Held:
    def __init__(self, game: Game) -> None:
        self.view = game.view()
        self._game = game

    def queue(self, move: str) -> asyncio.Future[None]:
        self._game.play(move)
        self.view.play(move)
        self.view.learn(self._game.cards_seen())
        played = asyncio.get_running_loop().create_future()
        played.set_result(None)
        return played


class Meanwhile(Scene):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self._draw = game.draw
        self._held = _Held(game)

    def heading(self) -> str:
        return in_a_row(t("room.kind_practice"), t(f"room.draw_{self._draw}"))

    def body(self) -> ComposeResult:
        self._table = Table(self._held, self.app.look, self.say)
        yield self._table

    def notice(self) -> Text:
        if self._held.view.won:
            return Text(t("table.won"), "strong")
        if is_stuck(self._held.view):
            return Text(t("room.stuck"), "alarm")
        return Text(t("terminal.meanwhile"), "soft")

    def actions(self) -> list[Action]:
        hand = self._table.hand
        return [
            Action("a", t("terminal.safe_up"), hand.send_safe_cards_up),
            Action("z", t("room.undo"), hand.undo),
            help_action(self),
            Action("x", t("terminal.back_to_race"), self.close),
        ]

    def body_actions(self) -> list[Action]:
        return self._table.pile_keys()
