"""Boards and other tables as CSV, in which no name can become a formula."""

import csv
import io
import re
from collections.abc import Callable, Iterable

from kabal_protocol.api.boards import BoardName, BoardPage
from kabal_server.results.boards.boards import Board
from kabal_server.results.boards.query import MOST_A_PAGE, DecimalMark
from kabal_server.results.boards.reader import BoardReader

_MOST_ROWS = 10_000
_EVERY_BOARD = ("rank", "name", "value", "player")
_RUN = ("moves", "undos", "restarts", "race", "seat")
_MORE_COLUMNS: dict[BoardName, tuple[str, ...]] = {
    "fastest": ("difficulty", "undo", "time_limit", *_RUN),
    "daily": ("time_ms", "days_played", *_RUN),
}
# Where the decimal mark is a comma, a spreadsheet starts a cell at each semicolon, quoted or
# not. East Asian ones also read the full-width signs.
_BEFORE_A_FORMULA = re.compile(r'(^|[;,])(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')


def as_text(name: str) -> str:
    return _BEFORE_A_FORMULA.sub(r"\1'", name)


def rows_as_csv(rows: Iterable[Iterable[object]], decimal: DecimalMark | None = None) -> str:
    """Where the decimal mark is a comma, a spreadsheet expects semicolons between the cells."""

    def written(cell: object) -> object:
        if isinstance(cell, float):
            return f"{cell:.3f}".replace(".", "," if decimal == "comma" else ".")
        return as_text(cell) if isinstance(cell, str) else cell

    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal == "comma" else ",")
    writer.writerows(map(written, row) for row in rows)
    return text.getvalue()


def file_of(text: str) -> bytes:
    # Without the byte-order mark, Excel garbles every name that is not ASCII.
    return text.encode("utf-8-sig")


def csv_of(
    page: BoardPage,
    *,
    header: bool = True,
    clean: Callable[[str], str] = str,
    decimal: DecimalMark | None = None,
) -> str:
    """With a `decimal` mark it is for people, and has times in seconds.

    `clean` sees each text before it is defused, so it cannot make a formula of one.
    """
    columns = _EVERY_BOARD + _MORE_COLUMNS.get(page.board, ()) + ("draw",) * (page.draw == 1)
    time = decimal and ("value" if page.board == "fastest" else "time_ms")
    rows: list[Iterable[object]] = []
    if header:
        rows.append(["seconds" if column == time else column for column in columns])
    for entry in page.entries:
        cells = dict(entry) | dict(entry.rules or {})
        if time and cells[time] is not None:
            cells[time] /= 1000
        rows.append([clean(it) if isinstance(it, str) else it for it in map(cells.get, columns)])
    return rows_as_csv(rows, decimal)


async def download_of(
    board: Board, reader: BoardReader, offset: int, decimal: DecimalMark | None = None
) -> bytes:
    parts = []
    for start in range(offset, offset + _MOST_ROWS, MOST_A_PAGE):
        page = await reader.page(board, start, MOST_A_PAGE)
        parts.append(csv_of(page, header=start == offset, decimal=decimal))
        if start + MOST_A_PAGE >= page.total:
            break
    return file_of("".join(parts))
