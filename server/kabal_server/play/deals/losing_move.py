"""Finding the move that lost a game."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress

from kabal_protocol.api.review import Mistake, Review, Verdict
from kabal_protocol.moves import RESTART, UNDO, Move
from kabal_protocol.notation import check_deck
from kabal_protocol.wire.shapes import STANDARD_RULES, Rules
from kabal_server.play.deals.solver import MOST_POSITIONS, solve

# Every position gets a short search before any gets a long one, because the
# verdict on an easy position often settles a hard one.
_EFFORTS = [MOST_POSITIONS // 4**power for power in (4, 3, 2, 1, 0)]


def review(
    deck: Iterable[str], record: Iterable[str], *, rules: Rules = STANDARD_RULES, seconds: float
) -> Review:
    """Review a record within `seconds` of CPU time in all.

    Raises ValueError for a bad deck, and IllegalMove for a bad record.
    """
    deadline = time.thread_time() + seconds
    cards = check_deck(deck)
    game = rules.game(cards, record)
    indexes = _standing(game.record)
    moves = [game.record[index] for index in indexes]

    bounds = _Bounds(cards, rules, moves, deadline)
    if game.won:
        bounds.alive, bounds.line = len(moves), []
    with suppress(TimeoutError):
        for effort in _EFFORTS:
            bounds.narrow(effort)

    alive, lost, line = bounds.alive, bounds.lost, bounds.line
    mistake = None
    if line and lost == alive + 1 <= len(moves):
        mistake = Mistake(index=indexes[alive], move=moves[alive], better=line[0])
    # What was undone leaves several points of the record at one position.
    latest_at = [*indexes, len(game.record)]
    earliest_at = [0, *(index + 1 for index in indexes)]
    return Review(
        won=game.won,
        deal=bounds.verdict_after(0),
        end=bounds.verdict_after(len(moves)),
        mistake=mistake,
        line=None if line is None else list(line),
        line_from=None if line is None else latest_at[alive],
        lost_by=earliest_at[lost] if lost <= len(moves) else None,
    )


def _standing(record: Sequence[Move]) -> list[int]:
    """The indexes of the moves that no undo or restart took back."""
    indexes: list[int] = []
    for index, move in enumerate(record):
        if move == RESTART:
            indexes.clear()
        elif move == UNDO:
            indexes.pop()
        else:
            indexes.append(index)
    return indexes


class _Bounds:
    """What is proved about a line of play. A game that is lost stays lost, so two counts do."""

    def __init__(
        self, deck: Sequence[str], rules: Rules, moves: list[Move], deadline: float
    ) -> None:
        self._deck = deck
        self._rules = rules
        self._moves = moves
        self._deadline = deadline
        self.alive = -1
        """The game can be won after this many moves, and so after fewer."""
        self.line: list[Move] | None = None
        """How it is won from there."""
        self.lost = len(moves) + 1
        """It cannot be won after this many, nor after more."""

    def verdict_after(self, played: int) -> Verdict:
        if played <= self.alive:
            return "winnable"
        return "unwinnable" if played >= self.lost else "unknown"

    def narrow(self, effort: int) -> None:
        """Bisect from both bounds, as far as the positions that `effort` does not decide."""
        undecided: set[int] = set()
        while (played := self._next_to_judge(undecided)) is not None:
            if self._judge(played, effort) == "unknown":
                undecided.add(played)

    def _next_to_judge(self, undecided: set[int]) -> int | None:
        # Either end may settle everything at once.
        for played in (len(self._moves), 0):
            if self.verdict_after(played) == "unknown" and played not in undecided:
                return played
        low, high = max(self.alive, 0), min(self.lost, len(self._moves))
        points = [low, *sorted(played for played in undecided if low < played < high), high]
        for low, high in (points[:2], points[-2:]):
            if high - low > 1:
                return (low + high) // 2
        return None

    def _judge(self, played: int, effort: int) -> Verdict:
        seconds = self._deadline - time.thread_time()
        if seconds <= 0:
            raise TimeoutError
        verdict, line = solve(
            self._deck, self._moves[:played], rules=self._rules, seconds=seconds, positions=effort
        )
        if verdict == "winnable":
            self.alive, self.line = played, line
        elif verdict == "unwinnable":
            self.lost = played
        return verdict
