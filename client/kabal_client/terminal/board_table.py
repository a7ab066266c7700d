"""A page of a leaderboard as a table, for `kabal play` and `kabal board` alike."""

from rich.console import Group
from rich.table import Table
from rich.text import Text

from kabal_client.terminal.look import printable
from kabal_client.terminal.phrases import draw_in_words, in_a_row, race_time, rules_in_words
from kabal_client.wording import t, t_or, word_for
from kabal_protocol.api.boards import BoardEntry, BoardName, BoardPage


def board_table(page: BoardPage) -> Group:
    """The asking player's own entry is marked, and added at the foot when it is on another page."""
    when = page.day if page.board == "daily" else word_for("boards.period_{}", page.period)
    draw = draw_in_words(page.draw) if page.draw else ""
    title = printable(in_a_row(word_for("boards.{}", page.board), draw, when))
    if not page.entries:
        why = "past_end" if page.total else f"empty_{page.board}"
        return Group(Text(title, "bold"), Text(t_or(f"boards.{why}", "")))

    own = page.own and page.own.player
    is_elsewhere = all(entry.player != own for entry in page.entries)
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("#", justify="right", no_wrap=True)
    table.add_column(t("terminal.column_name"), overflow="fold")
    for heading in _figures(page.board, page.entries[0]):
        table.add_column(t_or(heading, ""), justify="left" if heading == "room.rules" else "right")
    for entry in [*page.entries, *([page.own] if page.own and is_elsewhere else [])]:
        cells = (entry.rank, entry.label, *_figures(page.board, entry).values())
        texts = [Text("" if cell is None else printable(str(cell))) for cell in cells]
        table.add_row(*texts, style="bold reverse" if entry.player == own else "")
    first, last = page.offset + 1, page.offset + len(page.entries)
    shown = t("boards.range", first=first, last=last, count=page.total)
    return Group(Text.assemble((title, "bold"), "  ", (shown, "dim")), table)


def _figures(board: BoardName, entry: BoardEntry) -> dict[str, object]:
    """By the wording's key for the column's heading."""
    if board == "fastest":
        return {
            "terminal.column_time": race_time(entry.value),
            "terminal.column_moves": entry.moves,
            "room.rules": entry.rules and rules_in_words(entry.rules),
        }
    if board == "daily":
        return {
            "terminal.column_cards": entry.value,
            "terminal.column_time": None if entry.time_ms is None else race_time(entry.time_ms),
            "terminal.column_moves": entry.moves,
            "terminal.column_undos": entry.undos,
            "terminal.column_restarts": entry.restarts,
            "terminal.column_days": entry.days_played,
        }
    return {f"boards.{board}": entry.value}
