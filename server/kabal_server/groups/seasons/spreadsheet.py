"""A season as CSV: a row for each player, and a column for each day and each scheduled match."""

from datetime import date, timedelta

from kabal_protocol.api.seasons import SeasonPage
from kabal_server.groups.seasons.scoring import points_by_sign, points_of
from kabal_server.results.boards.query import DecimalMark
from kabal_server.results.boards.spreadsheet import file_of, rows_as_csv


def download_of(season: SeasonPage, decimal: DecimalMark | None) -> bytes:
    first, worth = date.fromisoformat(season.first_day), points_by_sign(season.scale)
    header = [
        *("rank", "name", "points", "daily_points", "match_points", "player"),
        *(str(first + timedelta(n)) for n in range(season.chart_days[-1])),
        *(f"match {match.day}" for match in season.matches),
    ]
    rows = [
        [
            *(line.rank, line.name, line.points),
            points_of(line.days, season.scale, season.best_dailies),
            points_of(line.matches, season.scale),
            line.player,
            *map(worth.get, line.days + line.matches),
        ]
        for line in season.standings
    ]
    return file_of(rows_as_csv([header, *rows], decimal))
