"""Where the time went in a run.

Each move owns the time since the move before it.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from statistics import median
from typing import NamedTuple

from kabal_protocol.api.analysis import Analysis, Moment, Pace, Split, UsualPace
from kabal_protocol.moves import DRAW, RESTART, UNDO
from kabal_protocol.progress import HIDDEN_AT_START
from kabal_protocol.rules import Game
from kabal_server.play.races.runs import Run

_GOALS = ((7, False), (14, False), (HIDDEN_AT_START, False), (HIDDEN_AT_START, True))
"""For each split, how many hidden cards are turned, and whether the game is won."""
_SHORTEST_PAUSE_MS = 2000
_MOST_LISTED = 3


class _Step(NamedTuple):
    played: int
    """How many moves came before it."""
    move: str
    from_ms: int
    took_ms: int
    had_waste: bool
    had_stock: bool
    leaves_stock: bool
    turned: int
    won: bool


def analyse(game: Game, run: Run, opens_ms: int = 0) -> Analysis:
    """On a fresh game. `opens_ms` is when the player got the cards, on the run's clock."""
    steps = list(_steps(game, run, opens_ms))
    splits = list(_splits(steps))
    pauses = [_moment([step], 1) for step in steps if step.took_ms >= _SHORTEST_PAUSE_MS]
    tries, undone = _take_back(steps)
    idle = [_moment(draws, len(draws)) for line in tries for draws in _idle_passes(line)]
    return Analysis(
        pace=Pace(
            splits_ms=[split.took_ms for split in splits],
            longest_pause_ms=max((step.took_ms for step in steps), default=0),
            idle_passes=len(idle),
            idle_ms=sum(each.took_ms for each in idle),
            undone=sum(each.moves for each in undone),
            undone_ms=sum(each.took_ms for each in undone),
        ),
        splits=splits,
        pauses=_longest(pauses),
        idle_passes=_longest(idle),
        undone=_longest(undone),
    )


def usual_of(paces: Sequence[Pace]) -> UsualPace:
    """A split's median is taken among the games that came that far."""
    reached = range(max(len(pace.splits_ms) for pace in paces))
    splits = ([pace.splits_ms[n] for pace in paces if n < len(pace.splits_ms)] for n in reached)
    figures = Pace.model_fields.keys() - {"splits_ms"}
    return UsualPace(
        games=len(paces),
        splits_ms=[round(median(times)) for times in splits],
        **{name: round(median(getattr(pace, name) for pace in paces)) for name in figures},
    )


def _steps(game: Game, run: Run, opens_ms: int) -> Iterator[_Step]:
    # A failover can set the store's clock back, and no move takes less than no time.
    times = pairwise(accumulate(run.times_ms, max, initial=opens_ms))
    for played, (move, (from_ms, at_ms)) in enumerate(zip(run.moves, times, strict=True)):
        had = bool(game.waste), bool(game.stock)
        game.play(move)
        turned = HIDDEN_AT_START - sum(game.hidden)
        yield _Step(
            played, move, from_ms, at_ms - from_ms, *had, bool(game.stock), turned, game.won
        )


def _splits(steps: Sequence[_Step]) -> Iterator[Split]:
    start = 0
    for turned, won in _GOALS:
        last = next((it for it in steps[start:] if (it.turned, it.won) == (turned, won)), None)
        if last is None:
            return
        played, at_ms = last.played + 1, last.from_ms + last.took_ms
        yield Split(
            turned=turned,
            won=won,
            played=played,
            at_ms=at_ms,
            moves=played - start,
            took_ms=at_ms - steps[start].from_ms,
        )
        start = played


def _take_back(steps: Sequence[_Step]) -> tuple[list[list[_Step]], list[Moment]]:
    """The moves that stood at each restart and at the end, and each time that moves were undone."""
    tries: list[list[_Step]] = [[]]
    undone = []
    for move, group in groupby(steps, lambda step: step.move):
        same = list(group)
        if move == UNDO:
            lost = [tries[-1].pop() for _ in same]
        elif move == RESTART:
            lost = tries[-1]
            tries.append([])
        else:
            tries[-1] += same
            continue
        if lost:
            undone.append(_moment(same + lost, len(lost)))
    return tries, undone


def _idle_passes(line: Sequence[_Step]) -> Iterator[list[_Step]]:
    """Draws from an empty waste to an empty stock, and the turning over, with nothing between."""
    draws: list[_Step] = []
    for step in line:
        if step.move != DRAW:
            draws = []
        elif draws or not step.had_waste:
            draws.append(step)
            if not step.had_stock:
                yield draws
                draws = []
    if draws and not draws[-1].leaves_stock:
        yield draws


def _moment(steps: Sequence[_Step], moves: int) -> Moment:
    """Shown just before the first of the steps."""
    took_ms = sum(step.took_ms for step in steps)
    return Moment(played=steps[0].played, at_ms=steps[0].from_ms, moves=moves, took_ms=took_ms)


def _longest(moments: Sequence[Moment]) -> list[Moment]:
    longest = sorted(moments, key=lambda moment: -moment.took_ms)[:_MOST_LISTED]
    return sorted(longest, key=lambda moment: moment.played)
