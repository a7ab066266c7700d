"""Looking ahead over the cards that the player has seen."""

from collections.abc import Iterator

from kabal_protocol.tips.position import Position, Step, drawable, steps


class Search:
    """The positions that can be reached from one, nearest first, and the way to each."""

    def __init__(self, start: Position) -> None:
        self._start = start
        self._came_from: dict[Position, tuple[Position, Step] | None] = {start: None}

    def levels(self, budget: float) -> Iterator[list[Position]]:
        """The positions one step away, then two, and so on, while all fit in `budget`.

        A level comes whole or not at all. So what is found from one position is
        also found from the next on the way there, which keeps hints on course.
        """
        came_from = self._came_from
        level = [self._start]
        while True:
            following = []
            for position in level:
                for step in steps(position, drawable(position)):
                    if step.after not in came_from:
                        came_from[step.after] = (position, step)
                        following.append(step.after)
                if len(came_from) > budget:
                    return
            if not following:
                return
            yield following
            level = following

    def way_to(self, position: Position) -> list[Step]:
        way = []
        while link := self._came_from[position]:
            position, step = link
            way.append(step)
        return way[::-1]
