"""How a record is scored, and how scores become places and points."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from kabal_protocol.rules import View

Ordered = TypeVar("Ordered", int, tuple[int, ...])


class Score(NamedTuple):
    cards: int
    """The most cards that were up at any moment: 52 for a win."""
    time_ms: int | None
    """From the start to first reaching that many, or None with no card up."""


def play_out(game: View, record: Sequence[str], times_ms: Sequence[int]) -> Score:
    """Play a timed record on a fresh game, and score it."""
    score = Score(0, None)
    for move, time_ms in zip(record, times_ms, strict=True):
        game.play(move)
        if game.most_up > score.cards:
            score = Score(game.most_up, time_ms)
    return score


def credit_in(game: View, record: Sequence[str], credits_ms: Sequence[int]) -> int:
    """What had been taken off at the move that set a record's score. The game is a fresh one."""
    return play_out(game, record, credits_ms).time_ms or 0


def places_of(scores: Sequence[Score]) -> list[int | None]:
    """A place for each score: most cards, then earliest. Exact ties run 1, 1, 3."""
    keys = [(-score.cards, score.time_ms) if score.cards else None for score in scores]
    order = sorted(key for key in keys if key)
    return [bisect_left(order, key) + 1 if key else None for key in keys]


def ranks_of(scores: Mapping[str, Ordered]) -> dict[str, int]:
    """By player. The lowest score is first, and ties run 1, 1, 3."""
    order = sorted(scores.values())
    return {player: bisect_left(order, score) + 1 for player, score in scores.items()}


def points_for(own: int | None, field: Iterable[int | None]) -> int:
    """One for racing and one for each racer beaten. The lower place wins, and None is last."""
    return 1 if own is None else 1 + sum(other is None or other > own for other in field)
