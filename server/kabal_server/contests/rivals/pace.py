"""How fast a player has lately been, and so which rival they would beat half of the time."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median
from typing import Self

from kabal_protocol.rules import Draw
from kabal_protocol.wire.shapes import LONGEST_TIME_LIMIT, BotLevel, Rules
from kabal_server.contests.rivals.run_index import GRADE
from kabal_server.play.deals.bots import FASTEST_WIN_MS, USUAL_WIN_MS
from kabal_server.play.races.outcomes import Racer
from kabal_server.results.log.entries import RaceEnded

RACES_READ = 30

_LEAST_WIN_RATE: dict[Draw, dict[BotLevel, float]] = {
    3: {"expert": 0.74, "regular": 0.52, "beginner": 0},
    1: {"regular": 0.88, "beginner": 0},  # The expert wins no more of these than the regular.
}
"""About half way between the shares of easy deals that the levels win: see docs/deals.md."""
_LEAST_WIN_RATE_FOR_A_RUN = 0.4
"""Every recorded run is a win. Whoever is often stuck needs a rival who gets stuck too."""
_NEAR = 0.1
_SLOWEST_BOT_MS = 30 * 60_000


@dataclass(frozen=True, slots=True)
class Pace:
    wins_ms: list[int]
    """Fastest first."""
    games: int
    draw: Draw = 3

    @classmethod
    def of(cls, player: str, races: Iterable[RaceEnded], draw: Draw = 3) -> Self:
        own = [
            racer
            for race in races
            if race.rules.draw == draw
            for racer in race.racers
            if racer.player == player and _shows_pace(race, racer)
        ]
        wins_ms = sorted(racer.time_ms for racer in own if racer.won and racer.time_ms)
        return cls(wins_ms, len(own), draw)

    @property
    def run_times_ms(self) -> tuple[int, int] | None:
        """The times near the player's middle game, with a loss as slower than every win."""
        if not self.wins_ms or len(self.wins_ms) < _LEAST_WIN_RATE_FOR_A_RUN * self.games:
            return None
        if self.games // 2 >= len(self.wins_ms):
            slow = self.wins_ms[len(self.wins_ms) * 3 // 4]
            return slow, round(self.wins_ms[-1] * (1 + 2 * _NEAR))
        middle = self.wins_ms[self.games // 2]
        return round(middle * (1 - _NEAR)), round(middle * (1 + _NEAR))

    @property
    def bot_level(self) -> BotLevel:
        """The one that gets stuck about as often. One win and one loss are assumed."""
        rate = (len(self.wins_ms) + 1) / (self.games + 2)
        return next(level for level, least in _LEAST_WIN_RATE[self.draw].items() if rate >= least)

    @property
    def bot_win_ms(self) -> int:
        usual = round(median(self.wins_ms)) if self.wins_ms else USUAL_WIN_MS["beginner"]
        return min(max(usual, FASTEST_WIN_MS), _SLOWEST_BOT_MS)

    @property
    def rules(self) -> Rules:
        """With ten minutes, or with more for whoever needs them."""
        minutes = -(-3 * max(self.wins_ms, default=0) // 2 // 60_000)
        seconds = min(max(Rules().time_limit, 60 * minutes), LONGEST_TIME_LIMIT)
        return Rules(time_limit=seconds, difficulty=GRADE, draw=self.draw)


def _shows_pace(race: RaceEnded, racer: Racer) -> bool:
    is_new_deal = racer.unaided or race.kind.unranked in ("practice", "helped")
    # Being stuck on a harder deal says little, and nor does leaving one with no card up.
    has_tried = racer.won or (race.rules.difficulty == GRADE and racer.cards > 0)
    return is_new_deal and has_tried
