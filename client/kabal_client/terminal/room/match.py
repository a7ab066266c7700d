"""A match's table and its champion."""

from itertools import pairwise

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from kabal_client.terminal.phrases import (
    in_a_row,
    label_of,
    ordinal,
    race_time,
    team_name,
    with_decimal_sign,
)
from kabal_client.terminal.widgets import players_grid
from kabal_client.wording import t, t_or
from kabal_protocol.api.matches import MatchPage, MatchScore, MatchStanding
from kabal_protocol.wire.shapes import Result

_PLAYED, _BONUS, _BAR_CELLS = "█", "▒", 20
_LEADING_FEW = 5
_STEPS = 3
"""Ties further down decide no step of the podium."""


def match_of(match: MatchPage, me: str) -> Group:
    progress = t("matches.after_race", number=len(match.races), count=match.of)
    parts: list[RenderableType] = [
        Text(_champion(match, me) if match.ended else progress, "strong")
    ]
    if match.teams:
        parts += [_teams(match), ""]
    parts.append(_table(match, me))
    notes = _tie_breaks(match.standings) if match.ended and not match.teams else []
    if match.handicaps and match.races:
        key = f"{_PLAYED} {t('matches.played')}  {_BONUS} {t('matches.bonus')}"
        notes += [f"{t('matches.race', number=len(match.races))}: {key}", t("matches.how_bars")]
    return Group(*parts, *(Text(note, "soft") for note in notes))


def placed(results: list[Result], match: MatchPage, race: str) -> list[Result]:
    """One of its races, in the places that the match gives, so that it has one winner."""
    number = match.races.index(race)
    places = {line.player: own.place for line in match.standings if (own := line.scores[number])}
    moved = (it.model_copy(update={"place": places.get(it.player)}) for it in results)
    return sorted(moved, key=lambda result: result.place or len(results) + 1)


def _champion(match: MatchPage, me: str) -> str:
    match [team.team for team in match.teams if team.rank == 1 and team.points]:
        case [team]:
            return t("tv.team_wins", team=team_name(team))
        case [_, *_]:
            return t("tv.teams_share")
    match [line for line in match.standings if line.rank == 1 and line.points]:
        case []:
            return t("matches.no_champion")
        case [only] if only.player == me:
            return t("matches.you_champion")
        case [only]:
            return t("matches.champion", name=label_of(only))
        case champions:
            return t("matches.shared", count=len(champions))


def _teams(match: MatchPage) -> Table:
    table = players_grid()
    for team in match.teams:
        points = with_decimal_sign(f"{round(team.points, 2):g}")
        table.add_row(ordinal(team.rank), team_name(team.team), points, t("tv.points_each"))
    return table


def _table(match: MatchPage, me: str) -> Table:
    """A party's has the leading few and the player, so that nobody is seen to be last."""
    table = players_grid()
    few = min(_LEADING_FEW, (len(match.standings) + 1) // 2)
    for number, line in enumerate(match.standings):
        if match.party and number >= few and line.player != me:
            continue
        table.add_row(
            ordinal(line.rank),
            Text(label_of(line), "strong" if line.player == me else ""),
            t("matches.points", count=line.points),
            in_a_row(
                match.handicaps and _bar(line.scores[-1], match),
                team_name(line.team),
                line.gained and f"+{line.gained}",
                line.rose
                and t(f"matches.{'rose' if line.rose > 0 else 'fell'}", count=abs(line.rose)),
            ),
        )
    return table


def _bar(own: MatchScore | None, match: MatchPage) -> str:
    """What they played for in the latest race, and then their bonus. Only the winner's is full."""
    if not (own and own.score):
        return ""
    scored = [it for line in match.standings if (it := line.scores[-1]) and it.score]
    longest = max(map(_length, scored))
    cells = max(1, _BAR_CELLS * _length(own) // longest)
    played = min(cells, max(1, _BAR_CELLS * own.score // longest))
    wins_tie = any(
        _length(it) == _length(own) and (it.place or 0) > (own.place or 0) and it.bonus != own.bonus
        for it in scored
    )
    bar = (_PLAYED * played).ljust(cells, _BONUS).ljust(_BAR_CELLS)
    return in_a_row(bar, wins_tie and t("matches.same_bar"))


def _length(own: MatchScore) -> int:
    return (own.score or 0) + (own.bonus or 0)


def _tie_breaks(standings: list[MatchStanding]) -> list[str]:
    return [
        t_or(
            f"matches.tie_{ahead.tie_break}",
            "",
            name=label_of(ahead),
            other=label_of(behind),
            own=_figure(ahead, ahead.tie_break),
            others=_figure(behind, ahead.tie_break),
        )
        for ahead, behind in pairwise(standings)
        if ahead.tie_break and ahead.rank <= _STEPS and ahead.rank != behind.rank
    ]


def _figure(line: MatchStanding, tie_break: str) -> object:
    return {"cards": line.cards, "time": race_time(line.time_ms)}.get(tie_break, line.firsts)
