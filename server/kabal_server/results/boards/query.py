"""From a request's parameters to a board, or to a refusal that names the one at fault."""

from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from kabal_protocol.api.boards import BoardName, Period
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.shapes import Difficulty
from kabal_server.results.boards.boards import PERIODS, Board
from kabal_server.results.days import check_begun, read_day

MOST_A_PAGE = 500

DecimalMark = Literal["point", "comma"]

_PERIODS_OF: dict[BoardName, tuple[Period, ...]] = {
    "wins": PERIODS,
    "fastest": PERIODS,
    "rating": ("all",),
    "daily": ("today",),
}
_ONLY_FOR = {"difficulty": "fastest", "undo": "fastest", "draw": "fastest", "day": "daily"}


class Paging(BaseModel):
    offset: Annotated[int, Field(ge=0, le=10**9)] = 0


class SpreadsheetQuery(BaseModel):
    decimal: DecimalMark | None = None


class BoardQuery(Paging):
    limit: Annotated[int, Field(ge=1, le=MOST_A_PAGE)] = 100
    period: Period | None = None
    difficulty: Difficulty | None = None
    undo: bool | None = None
    draw: Literal["1", "3"] | None = None
    day: str | None = None
    around: Annotated[str, Field(pattern="^[0-9a-f]{16}$")] | None = None

    def board(self, asked: str, today: date) -> Board:
        name = next((name for name in _PERIODS_OF if name == asked), None)
        if name is None:
            raise Refused(Reason.NO_SUCH_BOARD, f"the boards are {', '.join(_PERIODS_OF)}")
        for parameter, its_board in _ONLY_FOR.items():
            if getattr(self, parameter) is not None and name != its_board:
                raise Refused(Reason.BAD_MESSAGE, f"{parameter}: only {its_board} takes it")
        periods = _PERIODS_OF[name]
        period = self.period or periods[-1]
        if period not in periods:
            raise Refused(Reason.BAD_MESSAGE, f"period: {name} has only {periods[0]}")
        day = today if self.day is None else begun_day(self.day, today)
        return Board.on(day, name, period, self.difficulty, self.undo, 1 if self.draw == "1" else 3)


def begun_day(text: str, today: date) -> date:
    day = read_day(text, today)
    check_begun(day, today)
    return day
