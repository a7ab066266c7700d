"""The search for a win."""

from collections.abc import Iterator

from kabal_server.deals.solver.positions import (
    ALL,
    Cards,
    Layout,
    Position,
    Step,
    foundations,
    openings,
)

Trail = tuple[Step, "Trail"] | None


class Search:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.seen: dict[tuple[Cards, Cards, Cards], Cards] = {}
        self.win: list[Step] | None = None

    def run(self) -> Iterator[int]:
        layout, seen = self.layout, self.seen
        stack: list[tuple[Position, Trail]] = [(layout.start, None)]
        count = 0
        while stack:
            position, trail = stack.pop()
            face_up, heads, up, stock, bonus = position
            key = face_up, heads, up
            tried = seen.get(key)
            if tried is not None and not bonus & ~tried:
                continue
            seen[key] = bonus | (tried or 0)
            if up == ALL:
                self.win = []
                while trail:
                    step, trail = trail
                    self.win.insert(0, step)
                return
            count += 1
            if count % 64 == 0:
                yield count
            uncovered, fitting = openings(face_up, heads)
            wanted, safe, tops = foundations(up)
            if safe := safe & uncovered:
                groups = [(safe & -safe, 1)]
            else:
                drawable = layout.fresh_pass(stock)[1] | bonus
                rising = wanted & uncovered
                groups = [
                    (tops & fitting, -1),
                    (rising & ~heads, 1),
                    (drawable & fitting & ~wanted, -1),
                    (drawable & wanted, 1),
                    (heads & fitting & ~rising, -1),
                    (heads & rising, 1),
                ]
            for cards, sign in groups:
                while cards:
                    card = cards & -cards
                    cards ^= card
                    stack.append((layout.after(position, card * sign), (card * sign, trail)))
