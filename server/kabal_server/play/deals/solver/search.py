"""A complete search that spreads its effort, so that one early mistake cannot use it all up.

Positions wait in one queue for each set of heads. The queues take short turns:
those with few hidden cards first, and those that have had many turns last.
"""

from collections import Counter, defaultdict, deque
from heapq import heappop, heappush
from math import log2

from kabal_protocol.card_sets import Cards, each
from kabal_server.play.deals.solver.budget import Budget
from kabal_server.play.deals.solver.deadlocks import Deadlocks
from kabal_server.play.deals.solver.positions import Layout, Position, Step, foundations, openings

Trail = tuple[Step, Position, "Trail"] | None
"""A step, the position that it is taken from, and the trail that led there."""

Exit = tuple[Position, Trail, Cards, Cards]
"""A position, its trail, the cards to send up from it, and those to move to a column."""

# These steer the search, and cannot change a verdict. They are tuned for speed.
_POSITIONS_A_TURN = 24
_TURNS_BEFORE_DEADLOCK_CHECK = 2
_HIDDEN_CARDS_A_DOUBLING_OF_TURNS = 4


class Search:
    def __init__(self, layout: Layout, budget: Budget) -> None:
        self._layout = layout
        self._budget = budget
        self._deadlocks = Deadlocks(layout, budget)
        self._tried: dict[tuple[Cards, Cards, Cards], Cards] = {}
        """For each position met, whatever its bonus, the bonus cards tried from it."""
        self._queues: defaultdict[Cards, deque[tuple[Step, Position, Trail]]] = defaultdict(deque)
        self._turns: Counter[Cards] = Counter()
        self._waiting: list[tuple[float, Cards]] = []

    def run(self) -> list[Step] | None:
        """The steps of a win, or None when there is none. Raises OutOfBudget."""
        start = self._layout.start
        self._queues[start[1]].append((0, start, None))
        self._line_up(start[1])
        while self._waiting:
            _, heads = heappop(self._waiting)
            if self._is_deadlocked(heads):
                del self._queues[heads]
            elif (steps := self._take_turn(heads)) is not None:
                return steps
            elif self._queues[heads]:
                self._line_up(heads)
            else:
                del self._queues[heads]
        return None

    def _line_up(self, heads: Cards) -> None:
        weariness = _HIDDEN_CARDS_A_DOUBLING_OF_TURNS * log2(1 + self._turns[heads])
        heappush(self._waiting, (self._layout.unmoved(heads).bit_count() + weariness, heads))

    def _is_deadlocked(self, heads: Cards) -> bool:
        # Most deals are won before a check would have paid for itself.
        if self._turns[heads] < _TURNS_BEFORE_DEADLOCK_CHECK:
            return self._deadlocks.known.get(heads, False)
        return self._deadlocks.holds(heads)

    def _take_turn(self, heads: Cards) -> list[Step] | None:
        """Search until a head moves or the turn is over. Returns the steps of a win, if met."""
        queue, after = self._queues[heads], self._layout.after
        if self._turns[heads] % 2:
            # Every other turn starts from the oldest position instead of going deeper.
            queue.rotate(-1)
        self._turns[heads] += 1
        left = _POSITIONS_A_TURN
        while queue and left > 0:
            trail = queue.pop()
            position = after(trail[1], trail[0])
            face_up, _, _, stock, _ = position
            if not heads and not stock:
                # Only runs from Kings are left, and their lowest card can always go up.
                return [*_steps_of(trail), *each(face_up)]
            exits = self._exits(position, trail)
            left -= bool(exits)
            for source, way, rising, landing in reversed(exits):
                for cards, sign in ((landing, -1), (rising, 1)):
                    for card in each(cards):
                        if card & heads:
                            self._hand_over(heads, card, (card * sign, source, way))
                            left = 0
                        else:
                            queue.append((card * sign, source, way))
        return None

    def _hand_over(self, heads: Cards, leaving: Cards, trail: tuple[Step, Position, Trail]) -> None:
        following = heads ^ leaving | self._layout.turns[leaving][1]
        if following not in self._queues:
            if self._deadlocks.known.get(following):
                return
            self._line_up(following)
        self._queues[following].append(trail)

    def _exits(self, position: Position, trail: Trail) -> list[Exit]:
        """The untried moves that cannot be taken back, from here or after moves that can.

        A card that lies on its place in a run may go up and come down again. All
        positions that such moves connect are won or lost together.
        """
        face_up, heads, up, stock, bonus = position
        tried = self._tried.get((face_up, heads, up))
        if tried is None:
            _, offered, loose = self._layout.fresh_pass(stock)
            tried, offered, loose = bonus, offered | bonus, 0 if bonus else loose
        elif bonus := bonus & ~tried:
            tried, offered, loose = tried | bonus, bonus, 0
        else:
            return []

        exits: list[Exit] = []
        met = {up}
        connected = [(face_up, up, trail, 0, 0)]
        for face_up, up, trail, could_rise, could_land in connected:
            self._tried[face_up, heads, up] = tried
            here = face_up, heads, up, stock, bonus
            uncovered, fitting = openings(face_up, heads)
            wanted, safe, tops = foundations(up)
            if forced := safe & (uncovered | loose):
                exits = [(here, trail, forced & -forced, 0)]
                break
            can_rise = wanted & (uncovered & heads | offered)
            can_land = fitting & (heads | offered)
            # A move that was already open one move ago leads to the same end from there,
            # and a card that can both rise and land may rise first and come down later.
            rising = can_rise & ~(could_rise | can_land & could_land)
            landing = can_land & ~(can_rise | could_land)
            if rising or landing:
                exits.append((here, trail, rising, landing))
            if shifting := wanted & uncovered & ~heads | tops & fitting:
                for card in each(shifting):
                    if up ^ card not in met:
                        met.add(up ^ card)
                        way = -card if card & up else card, here, trail
                        connected.append((face_up ^ card, up ^ card, way, can_rise, can_land))
        self._budget.spend(len(connected))
        return exits


def _steps_of(trail: Trail) -> list[Step]:
    steps = []
    while trail:
        step, _, trail = trail
        steps.append(step)
    # The trail begins with a step of no card, which leads to the start.
    return steps[-2::-1]
