"""The leaderboards, a page at a time."""

from functools import partial
from typing import get_args

from rich.text import Text
from textual.app import ComposeResult

from kabal_client.terminal.board_table import board_table
from kabal_client.terminal.phrases import draw_in_words
from kabal_client.terminal.remembered import other_draw
from kabal_client.terminal.scene import FetchedScene
from kabal_client.terminal.widgets import Action, RichText
from kabal_client.wording import t
from kabal_protocol.api.boards import BoardName, BoardPage, Period

_PERIODS: tuple[Period, ...] = ("all", "week", "today")
_ROWS_AROUND_A_PAGE = 8


class Boards(FetchedScene):
    def __init__(self, board: BoardName = "wins") -> None:
        super().__init__()
        self._board = board
        self._period: Period = "all"
        self._draw = self.app.draw
        self._offset = 0
        self._page: BoardPage | None = None

    def heading(self) -> str:
        return t("room.boards")

    def body(self) -> ComposeResult:
        yield RichText(lambda: board_table(self._page) if self._page else "", id="board")

    def notice(self) -> Text:
        has_more = self._page and self._page.total > len(self._page.entries)
        paging = t("terminal.board_pages") if has_more else ""
        return Text(f"{t(f'boards.about_{self._board}')}\n{paging}", "soft")

    def actions(self) -> list[Action]:
        actions = [
            Action(str(number), t(f"boards.{board}"), partial(self._show, board))
            for number, board in enumerate(get_args(BoardName), start=1)
        ]
        if self._has_periods:
            actions.append(Action("p", t("boards.period"), self._next_period))
        if self._board == "fastest":
            actions.append(Action("o", draw_in_words(other_draw(self._draw)), self._switch_draw))
        return [*actions, Action("escape", t("room.close"), self.close)]

    def body_actions(self) -> list[Action]:
        turns = {"left": -1, "up": -1, "pageup": -1, "right": 1, "down": 1, "pagedown": 1}
        actions = [Action(key, "", partial(self._turn, way)) for key, way in turns.items()]
        return [*actions, Action("q", "", self.close)]

    @property
    def _has_periods(self) -> bool:
        return self._board in ("wins", "fastest")

    @property
    def _limit(self) -> int:
        return max(1, min(100, self.app.size.height - _ROWS_AROUND_A_PAGE))

    def _show(self, board: BoardName) -> None:
        self._board, self._offset = board, 0
        self.fetch()

    def _next_period(self) -> None:
        self._period = _PERIODS[(_PERIODS.index(self._period) + 1) % len(_PERIODS)]
        self._show(self._board)

    def _switch_draw(self) -> None:
        self._draw = other_draw(self._draw)
        self._show(self._board)

    def _turn(self, way: int) -> None:
        offset = max(0, self._offset + way * self._limit)
        if self._page and offset < self._page.total:
            self._offset = offset
            self.fetch()

    async def read(self) -> None:
        period = self._period if self._has_periods else None
        draw = self._draw if self._board == "fastest" else None
        self._page = await self.player.api.board(
            self._board, period=period, draw=draw, offset=self._offset, limit=self._limit
        )
