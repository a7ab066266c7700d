"""A player's statistics, and what their latest game meant."""

from collections.abc import Collection, Sequence
from statistics import fmean

from kabal_protocol.api.statistics import BoardPlace, DifficultyStats, LatestGame, Stats, Tally
from kabal_protocol.rules import Draw
from kabal_protocol.wire.shapes import Difficulty
from kabal_server.contests.daily.attempts import Attempts
from kabal_server.results.boards.boards import DIFFICULTIES, RATING, Board
from kabal_server.results.boards.ratings import Skill
from kabal_server.results.boards.reader import BoardReader
from kabal_server.results.boards.summary import AtDifficulty, Count, Latest, Summary
from kabal_server.results.ledger import Ledger
from kabal_server.results.log.entries import RaceEnded
from kabal_server.store import Locks

_AVERAGED = 10
_FEWEST_FOR_A_TREND = 4


class Statistics:
    def __init__(self, attempts: Attempts, ledger: Ledger) -> None:
        self._attempts = attempts
        self._ledger = ledger
        # Those who ask at once for a long history wait for one of them to sum it up.
        self._locks = Locks()

    async def of(self, player: str) -> Stats:
        async with self._locks.at(player):
            boards = await self._ledger.reader()
            summary = await boards.summary(player)
        levels = _levels(summary, 3)
        return Stats(
            **dict(_tally(summary.kinds.values())),
            player=player,
            first_places=summary.first_places,
            best_ms=min(
                (each.best_ms for each in levels if each.best_ms is not None), default=None
            ),
            difficulties=levels,
            draw_one=_levels(summary, 1),
            kinds={kind: _tally([count]) for kind, count in summary.kinds.items()},
            latest=await self._meaning(boards, player, summary.latest) if summary.latest else None,
        )

    async def _meaning(self, boards: BoardReader, player: str, latest: Latest) -> LatestGame:
        (race,) = await self._ledger.races([latest.race])
        ratings = await boards.ratings(player, 2)
        is_rated = bool(ratings) and ratings[-1].at == race.ended_at
        before, after = [Skill().rating] * (2 - len(ratings)) + [each.rating for each in ratings]
        changed = await _boards_with_run(boards, player, race) + ([RATING] if is_rated else [])
        streak = await self._attempts.streak(boards, player) if race.is_first_attempt else None
        return LatestGame(
            race=race.id,
            difficulty=race.rules.difficulty,
            draw=race.rules.draw,
            won=any(racer.won for racer in race.racers if racer.player == player),
            timed_ms=latest.timed_ms,
            untimed=latest.untimed,
            best_before_ms=latest.best_before_ms,
            rating=after if is_rated else None,
            rating_change=after - before if is_rated else None,
            places=[place for board in changed if (place := await _place(boards, board, player))],
            streak=streak.current if streak else None,
        )


async def _boards_with_run(boards: BoardReader, player: str, race: RaceEnded) -> list[Board]:
    """The day's board, and the longest-lasting `fastest`, where this race is the player's entry."""
    daily = [Board.daily(race.day)] if race.is_first_attempt else []
    draw = race.rules.draw
    asked = [*daily, Board("fastest", draw=draw), Board.on(race.day, "fastest", "week", draw=draw)]
    holding: dict[str, Board] = {}
    for board, run in zip(asked, await boards.runs(asked, player), strict=True):
        if run and run.race == race.id:
            holding.setdefault(board.name, board)
    return [*holding.values()]


async def _place(boards: BoardReader, board: Board, player: str) -> BoardPlace | None:
    page = await boards.page(board, 0, 1, player, centred=True)
    if page.own is None:
        return None
    return BoardPlace(board=board.name, period=board.period, rank=page.own.rank, of=page.total)


def _tally(counts: Collection[Count]) -> Tally:
    played, won = sum(count.played for count in counts), sum(count.won for count in counts)
    return Tally(played=played, won=won, win_rate=won / played if played else None)


def _levels(summary: Summary, draw: Draw) -> list[DifficultyStats]:
    levels = summary.under(draw)
    return [_at(name, draw, levels[name]) for name in DIFFICULTIES if name in levels]


def _at(difficulty: Difficulty, draw: Draw, level: AtDifficulty) -> DifficultyStats:
    best, times = level.best, level.recent_ms
    return DifficultyStats(
        **dict(_tally([level])),
        difficulty=difficulty,
        draw=draw,
        best_ms=best.time_ms if best else None,
        best_race=best.race if best else None,
        best_seat=best.seat if best else None,
        recent_ms=times,
        average_ms=round(fmean(times[-_AVERAGED:])) if times else None,
        trend_ms=_trend(times),
    )


def _trend(times: Sequence[int]) -> int | None:
    if len(times) < _FEWEST_FOR_A_TREND:
        return None
    half = len(times) // 2
    return round(fmean(times[-half:]) - fmean(times[:half]))
