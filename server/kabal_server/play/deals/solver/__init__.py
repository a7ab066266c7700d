"""Whether a game can be won with every card known. README.md, beside this, gives the reasoning."""

from collections.abc import Iterable
from typing import NamedTuple

from kabal_protocol.api.review import Verdict
from kabal_protocol.moves import Move
from kabal_protocol.notation import check_deck
from kabal_protocol.wire.shapes import STANDARD_RULES, Rules
from kabal_server.play.deals.solver.budget import Budget, OutOfBudget
from kabal_server.play.deals.solver.lines import nearest_first, play_out, shorten
from kabal_server.play.deals.solver.positions import Layout
from kabal_server.play.deals.solver.search import Search

__all__ = ["MOST_POSITIONS", "Solution", "solve"]

MOST_POSITIONS = 1_000_000
"""Bounds a search's memory, however long it may run."""


class Solution(NamedTuple):
    verdict: Verdict
    line: list[Move] | None
    """For a winnable game, the moves that win it from where the record ends."""


def solve(
    deck: Iterable[str],
    record: Iterable[str] = (),
    *,
    rules: Rules = STANDARD_RULES,
    seconds: float | None = 1.0,
    positions: int = MOST_POSITIONS,
) -> Solution:
    """Judge the position after `record`, as if undo and restart were not allowed from there.

    The verdict is "unknown" once the search has used `seconds` of CPU time or
    has met `positions` positions. With `seconds=None` the answer is the same on
    every machine. Raises ValueError for a bad deck, and IllegalMove for a bad record.
    """
    budget = Budget(seconds, positions)
    cards = check_deck(deck)
    game = rules.game(cards, record)
    layout = Layout(cards, game)
    try:
        steps = Search(layout, budget).run()
    except OutOfBudget:
        return Solution("unknown", None)
    if steps is None:
        return Solution("unwinnable", None)
    steps = shorten(layout, steps)
    if rules.draw == 1:
        steps = nearest_first(layout, steps, len(game.waste))
    line = play_out(cards, game, steps)
    if not game.won:
        raise AssertionError(f"the solver's line does not win {' '.join(cards)}")
    return Solution("winnable", line)
