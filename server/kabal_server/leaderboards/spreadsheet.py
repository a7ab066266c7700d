"""A board as CSV, in which no name can become a formula."""

import csv
import io
import re
from collections.abc import Callable

from kabal_protocol.api.boards import BoardName, BoardPage
from kabal_server.leaderboards.boards import Board
from kabal_server.leaderboards.query import MOST_A_PAGE
from kabal_server.leaderboards.reader import BoardReader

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


def csv_of(page: BoardPage, *, header: bool = True, clean: Callable[[str], str] = str) -> str:
    """`clean` sees each text before it is defused, so it cannot make a formula of one."""
    text = io.StringIO()
    columns = _EVERY_BOARD + _MORE_COLUMNS.get(page.board, ())
    writer = csv.writer(text)
    if header:
        writer.writerow(columns)
    for entry in page.entries:
        cells = map((dict(entry) | dict(entry.rules or {})).get, columns)
        writer.writerow(as_text(clean(cell)) if isinstance(cell, str) else cell for cell in cells)
    return text.getvalue()


async def download_of(board: Board, reader: BoardReader, offset: int) -> bytes:
    parts = []
    for start in range(offset, offset + _MOST_ROWS, MOST_A_PAGE):
        page = await reader.page(board, start, MOST_A_PAGE)
        parts.append(csv_of(page, header=start == offset))
        if start + MOST_A_PAGE >= page.total:
            break
    # Without the byte-order mark, Excel garbles every name that is not ASCII.
    return "".join(parts).encode("utf-8-sig")
