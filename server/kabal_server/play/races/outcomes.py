"""How a race ended, with no card in it and no person's name. The public shapes are made here."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self

from kabal_protocol.api.players import Outcome
from kabal_protocol.api.statistics import Untimed
from kabal_protocol.places import Score
from kabal_protocol.wire.shapes import Finish, Millis, RacerKind, Result, Rules
from kabal_server.play.kinds import DailyTry, Kind, Try

GHOST_OF = "ghost:"
"""A ghost's player id is this, followed by the id of the player whose run it is."""
BOT = "bot:"

_IN_A_RESULT = Result.model_fields.keys() - {"name", "label"}
_IN_AN_OUTCOME = Outcome.model_fields.keys() - {"race", "rules"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Racer:
    """How one seat did."""

    seat: int
    player: str
    bot_name: str | None
    """An added bot's name. People's names are looked up, so that they can be changed or erased."""
    kind: RacerKind
    late: bool
    opens_ms: int
    hints: bool
    unaided: bool
    """Known to have had a fresh deal, and to have used no hint."""
    untimed: Untimed | None = None
    """Why it is not `unaided`, where that is known."""
    finish: Finish | None
    place: int | None
    cards: int
    time_ms: int | None
    credit_ms: int = 0
    first_by_credit: bool = False
    moves: int
    undos: int
    restarts: int
    too_fast: bool
    """The ranked race, or this win in it, was too short for the boards by the settings of then."""
    sat_out: bool = False
    """Earns nothing in a match: was idle, or put no card up while all the others were away."""
    made_up_name: str | None = None
    """What the room called them as the race ended, if not by their own name."""

    @property
    def won(self) -> bool:
        return self.finish == "won"

    @property
    def score(self) -> Score:
        return Score(self.cards, self.time_ms)

    @property
    def is_player(self) -> bool:
        """Not an added bot or a ghost."""
        return self.bot_name is None and self.kind != "ghost"

    def result(self, name: str, label: str) -> Result:
        return Result(name=name, label=label, **{it: getattr(self, it) for it in _IN_A_RESULT})


@dataclass(frozen=True, slots=True, kw_only=True)
class RaceOutcome:
    id: str
    kind: Kind
    group: str | None
    match: str | None
    rules: Rules
    started_at: Millis
    duration_ms: int
    """Until the race closed. A bot's or a ghost's run may go on past it."""
    racers: tuple[Racer, ...]
    """By seat."""

    @property
    def ended_at(self) -> Millis:
        return self.started_at + self.duration_ms

    @property
    def players(self) -> list[Racer]:
        return [racer for racer in self.racers if racer.is_player]

    @property
    def is_first_attempt(self) -> bool:
        return isinstance(self.kind, DailyTry) and self.kind.is_first

    def outcome(self, racer: Racer) -> Outcome:
        figures = {it: getattr(racer, it) for it in _IN_AN_OUTCOME}
        return Outcome(race=self.id, rules=self.rules, **figures)

    def with_ids(self, kept: Mapping[str, str]) -> Self:
        """After a merge. `kept` has the present id for each that was merged away."""
        racers = (replace(it, player=kept.get(it.player, it.player)) for it in self.racers)
        return replace(self, racers=tuple(racers))

    def as_second_attempt(self) -> Self:
        """A merge has shown that its player had begun another."""
        assert isinstance(self.kind, Try)
        racers = tuple(
            replace(racer, unaided=False, untimed=why_untimed(self.kind), too_fast=False)
            for racer in self.racers
        )
        return replace(self, kind=replace(self.kind, is_first=False), racers=racers)


def why_untimed(kind: Kind) -> Untimed:
    """For a deal that was not fresh."""
    return "daily_practice" if isinstance(kind, DailyTry) else "known_deal"


def best_first(racers: Iterable[Racer]) -> list[Racer]:
    return sorted(racers, key=lambda racer: (racer.place is None, racer.place))
