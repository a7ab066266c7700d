"""One player's games, summed up. It grows by two numbers a month, however many there are.

Counting a race does nothing for it. It says how many of the player's list of races it covers, and
whoever reads it adds the rest.
"""

from dataclasses import dataclass, field
from datetime import date

from pydantic import TypeAdapter

from kabal_protocol.api.players import Badge
from kabal_protocol.api.statistics import Untimed
from kabal_protocol.rules import Draw
from kabal_protocol.wire.shapes import Difficulty
from kabal_server.play.kinds import DailyTry, Friends
from kabal_server.play.races.outcomes import Racer
from kabal_server.results.boards.daily_wins import DailyWins, month_of
from kabal_server.results.log.entries import RaceEnded

_MOST_TIMES = 20


@dataclass(slots=True, kw_only=True)
class Count:
    played: int = 0
    won: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Best:
    time_ms: int
    race: str
    seat: int


@dataclass(slots=True, kw_only=True)
class AtDifficulty(Count):
    best: Best | None = None
    recent_ms: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True, kw_only=True)
class Latest:
    race: str
    timed_ms: int | None
    untimed: Untimed | None
    best_before_ms: int | None


@dataclass(slots=True, kw_only=True)
class Summary:
    covers: int = 0
    """How many of the player's races, from the oldest."""
    first_places: int = 0
    difficulties: dict[Difficulty, AtDifficulty] = field(default_factory=dict)
    """Of draw three."""
    draw_one: dict[Difficulty, AtDifficulty] = field(default_factory=dict)
    kinds: dict[str, Count] = field(default_factory=dict)
    latest: Latest | None = None
    daily_wins: dict[str, DailyWins] = field(default_factory=dict)
    """By month, as YYYY-MM."""

    @property
    def badges(self) -> list[Badge]:
        """Newest first."""
        return [
            Badge(month=month, won_later=wins.days_won_later)
            for month, wins in sorted(self.daily_wins.items(), reverse=True)
            if wins.fills(month)
        ]

    def under(self, draw: Draw) -> dict[Difficulty, AtDifficulty]:
        return self.draw_one if draw == 1 else self.difficulties

    def is_won_later(self, day: date) -> bool:
        return self.daily_wins.get(month_of(day), DailyWins()).is_won_later(day)

    def add(self, race: RaceEnded, racer: Racer, *, is_struck: bool) -> None:
        level = self.under(race.rules.draw).setdefault(race.rules.difficulty, AtDifficulty())
        for count in (level, self.kinds.setdefault(_kind_of(race), Count())):
            count.played += 1
            count.won += racer.won
        self.first_places += racer.place == 1 and len(race.racers) > 1
        if isinstance(race.kind, DailyTry) and racer.won and not is_struck:
            wins = self.daily_wins.setdefault(month_of(race.day), DailyWins())
            wins.add(race.day, is_first_attempt=race.is_first_attempt)

        is_timed = racer.won and not is_struck and racer.unaided
        time_ms = racer.time_ms if is_timed else None
        before_ms = level.best.time_ms if level.best else None
        untimed = ("struck" if is_struck else racer.untimed) if racer.won else None
        self.latest = Latest(
            race=race.id, timed_ms=time_ms, untimed=untimed, best_before_ms=before_ms
        )
        if time_ms is not None:
            level.recent_ms = [*level.recent_ms, time_ms][-_MOST_TIMES:]
            if before_ms is None or time_ms < before_ms:
                level.best = Best(time_ms=time_ms, race=race.id, seat=racer.seat)


_JSON = TypeAdapter(Summary)
pack_summary = _JSON.dump_json


def unpack_summary(stored: bytes | None) -> Summary:
    return _JSON.validate_json(stored) if stored else Summary()


def _kind_of(race: RaceEnded) -> str:
    has_bots = isinstance(race.kind, Friends) and any(racer.bot_name for racer in race.racers)
    return "bots" if has_bots and len(race.players) == 1 else race.kind.name
