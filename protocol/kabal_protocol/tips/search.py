"""Looking ahead over the cards that the player has seen."""

from collections.abc import Iterable, Iterator

from kabal_protocol.tips.position import Position, Step, drawable, needless_step, openings, steps


class Search:
    """The positions reached from one start, each once, and the way to each."""

    def __init__(self, start: Position) -> None:
        self._start = start
        self.reached: dict[Position, tuple[Position, Step] | None] = {start: None}

    def levels(self, budget: float) -> Iterator[list[Position]]:
        """Every position one step away, then two, and so on, while all fit in `budget`.

        A level comes whole or not at all. So what is found from one position is
        also found from the next on the way there, which keeps hints on course.
        """
        level = [self._start]
        while level:
            following: list[Position] = []
            for position in level:
                following += self._note(position, steps(position, drawable(position)))
                if len(self.reached) > budget:
                    return
            yield (level := following)

    def beam(self, width: int, *, past_turns: bool) -> Iterator[Position]:
        """Far fewer positions, and far deeper: only the `width` best of a level lead on."""
        covering = self._start.covering
        level = [self._start]
        while level:
            following = []
            for position in level:
                forced = needless_step(position)
                choices = [forced] if forced else steps(position, drawable(position))
                for after in self._note(position, choices):
                    yield after
                    if past_turns or after.covering == covering:
                        following.append(after)
            if len(following) > width:
                following.sort(key=_promise, reverse=True)
            level = following[:width]

    def way_to(self, position: Position) -> list[Step]:
        way = []
        while link := self.reached[position]:
            position, step = link
            way.append(step)
        return way[::-1]

    def _note(self, position: Position, choices: Iterable[Step]) -> list[Position]:
        """The positions after these steps that had not been reached before."""
        new = []
        for step in choices:
            link = (position, step)
            if self.reached.setdefault(step.after, link) is link:
                new.append(step.after)
        return new


def _promise(position: Position) -> int:
    """Cards up and out of the pile count, and cards ready to leave the pile count double."""
    rising, landing = openings(position)
    ready = drawable(position) & (rising | landing)
    return 2 * ready.bit_count() + position.up.bit_count() - len(position.pile)
