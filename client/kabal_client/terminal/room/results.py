"""How the last race ended."""

from rich.console import Group
from rich.table import Table
from rich.text import Text

from kabal_client.terminal.look import printable
from kabal_client.terminal.phrases import (
    in_a_row,
    name_of,
    ordinal,
    race_time,
    rules_in_words,
    time_gap,
)
from kabal_client.terminal.room.counting import counts_for, meaning_of, ranking_in_words
from kabal_client.terminal.widgets import players_grid
from kabal_client.wording import t, t_or
from kabal_protocol.api.statistics import Stats
from kabal_protocol.wire.events import RaceState
from kabal_protocol.wire.shapes import Result

_SMALL_CREDIT_MS = 500
"""Not worth a mention, unless it decided the race."""


def results_of(race: RaceState, results: list[Result], me: str, stats: Stats | None) -> Group:
    mine = next((result for result in results if result.player == me), None)
    outcome = _outcome(mine, len(results)) if mine else ""
    is_own = race.unranked in ("typed_seed", "pasted_deck")
    rules = "" if race.unranked == "practice" else rules_in_words(race.rules, is_own_deal=is_own)
    too_short = all(result.too_fast for result in results)
    meaning = []
    if mine and stats and stats.latest and stats.latest.race == race.id:
        meaning = [meaning_of(stats, stats.latest, came_first=mine.place == 1 and len(results) > 1)]
    return Group(
        Text.assemble((_headline(results, me), "strong"), "  ", outcome),
        *([t("room.first_by_credit")] if any(it.first_by_credit for it in results) else []),
        *meaning,
        Text(in_a_row(rules, ranking_in_words(race, me)), "soft"),
        Text(counts_for(race.counting, me), "soft"),
        "",
        _placings(race, results, me, too_short),
    )


def _headline(results: list[Result], me: str) -> str:
    winners = [result for result in results if result.place == 1]
    match winners:
        case _ if len(results) == 1:
            return t("room.solved" if results[0].won else "room.not_solved")
        case []:
            return t("room.no_winner")
        case [winner] if winner.player == me:
            return t("room.you_win")
        case [winner] if not winner.label:
            return t("room.wins", name=name_of(winner))
        case [winner]:
            name = printable(winner.label)
            return t_or(f"room.{winner.kind}_wins", t("room.wins", name=name), name=name)
    return t("room.tie", count=len(winners))


def _outcome(mine: Result, racers: int) -> str:
    feat = t("room.cards_up", count=mine.cards)
    if mine.won:
        feat = t("room.all_up_in", time=race_time(mine.time_ms or 0))
    if racers == 1:
        return feat
    if not mine.place:
        return t("room.you_had_none_up")
    return in_a_row(t("room.your_place", place=ordinal(mine.place), count=racers), feat)


def _placings(race: RaceState, results: list[Result], me: str, too_short: bool) -> Table:
    table = players_grid(figures=2)
    for result in results:
        seat = race.seats[result.seat]
        table.add_row(
            ordinal(result.place) if result.place else "-",
            Text(name_of(result), "strong" if result.player == me else ""),
            t("room.cards", count=result.cards),
            "" if result.time_ms is None else race_time(result.time_ms),
            in_a_row(
                seat.finish == "gave_up" and t("room.gave_up"),
                seat.finish is None and t("room.out_of_time"),
                len(results) > 1 and seat.hints and t("room.had_hints"),
                (result.credit_ms > _SMALL_CREDIT_MS or result.first_by_credit)
                and t("room.credit", time=time_gap(result.credit_ms)),
                t("room.moves", count=result.moves),
                result.undos and t("room.undos", count=result.undos),
                result.restarts and t("room.restarts", count=result.restarts),
                result.late and t("room.late"),
                result.too_fast and not too_short and t("room.too_fast"),
            ),
        )
    return table
