"""What the boards' log holds. An entry has ids alone, never a person's name."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from kabal_protocol.api.players import Outcome
from kabal_protocol.modes import mode_of
from kabal_protocol.wire.shapes import Millis, RacerKind, RoomKind, Rules, Unranked
from kabal_server.play.races.archived import ArchivedRace
from kabal_server.play.races.match import Match
from kabal_server.results.days import day_at
from kabal_server.settings import Settings

_FIGURES = Outcome.model_fields.keys() - {"race", "rules"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Racer:
    player: str
    bot_name: str | None
    is_player: bool
    """Not an added bot or a ghost."""
    eligible: bool
    """Whether this result may reach a board, unless the operator says otherwise."""
    seat: int
    place: int | None
    won: bool
    cards: int
    time_ms: int | None
    moves: int
    undos: int
    restarts: int
    unaided: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class FinalStanding:
    player: str
    bot_name: str | None
    kind: RacerKind = "person"
    rank: int
    points: int


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchEnd:
    match: Match
    standings: tuple[FinalStanding, ...]
    """Best first."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RaceEntry:
    """`day` and `eligible` are decided once, so that new settings change no old result."""

    format: Literal[1] = 1
    type: Literal["race"] = "race"
    id: str
    kind: RoomKind
    group: str | None
    rules: Rules
    unranked: Unranked | None
    started_at: Millis
    ended_at: Millis
    day: date
    """The day on which a race ended or a match began; for the daily, the day of the deal."""
    racers: tuple[Racer, ...]
    """By seat."""
    rival: bool = False
    match: str | None = None
    match_end: MatchEnd | None = None
    """Set in the entry that follows a match's races.

    That entry has the match's id, no racers and no group, so that a 1.0.0 node counts nothing.
    """

    @property
    def is_daily(self) -> bool:
        return mode_of(self.kind).is_daily

    @property
    def is_first_attempt(self) -> bool:
        return self.is_daily and self.unranked is None

    @property
    def players(self) -> list[Racer]:
        return [racer for racer in self.racers if racer.is_player]

    def result(self, racer: Racer) -> str:
        return result_id(self.id, racer.seat)

    def run_of(self, racer: Racer) -> str:
        """What a board keeps beside a score."""
        return self.outcome(racer).model_dump_json()

    def outcome(self, racer: Racer) -> Outcome:
        return Outcome(race=self.id, rules=self.rules, **{f: getattr(racer, f) for f in _FIGURES})


@dataclass(frozen=True, slots=True, kw_only=True)
class Deletion:
    """Takes a player off the boards from here on, and leaves what they did to others."""

    format: Literal[1] = 1
    type: Literal["deletion"] = "deletion"
    player: str
    at: Millis

    @property
    def id(self) -> str:
        return f"deletion:{self.player}"


Entry = RaceEntry | Deletion
_JSON: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Field(discriminator="type")])


def result_id(race: str, seat: int) -> str:
    """What a seat's result is called in a set of them."""
    return f"{race}:{seat}"


def players_in(entries: Iterable[Entry]) -> set[str]:
    races = (entry for entry in entries if isinstance(entry, RaceEntry))
    return {racer.player for race in races for racer in race.players}


def pack_entry(entry: Entry) -> bytes:
    return _JSON.dump_json(entry)


def unpack_entry(stored: bytes) -> Entry:
    return _JSON.validate_json(stored)


def entry_for(race: ArchivedRace, settings: Settings) -> RaceEntry:
    ended_at = race.started_at + race.duration_ms
    dealt_for = race.day if mode_of(race.kind).is_daily else None
    return RaceEntry(
        id=race.id,
        kind=race.kind,
        group=race.group,
        rival=race.rival,
        match=race.match,
        rules=race.rules,
        unranked=race.unranked,
        started_at=race.started_at,
        ended_at=ended_at,
        day=date.fromisoformat(dealt_for) if dealt_for else day_at(ended_at, settings.timezone),
        racers=tuple(
            Racer(
                player=seat.player,
                bot_name=seat.bot_name,
                is_player=seat.is_player,
                eligible=race.unranked is None
                and seat.kind == "person"
                and not seat.late
                and not race.is_too_fast(seat),
                seat=number,
                place=seat.place,
                won=seat.won,
                cards=seat.cards,
                time_ms=seat.time_ms,
                moves=len(seat.run.moves),
                undos=seat.run.moves.count("u"),
                restarts=seat.run.moves.count("r"),
                unaided=seat.unaided,
            )
            for number, seat in enumerate(race.seats)
        ),
    )


def entry_for_match(end: MatchEnd, settings: Settings) -> RaceEntry:
    assert end.match.ended_at is not None
    return RaceEntry(
        id=end.match.id,
        kind="race",
        group=None,
        rules=Rules(),
        unranked=None,
        started_at=end.match.started_at,
        ended_at=end.match.ended_at,
        day=day_at(end.match.started_at, settings.timezone),
        racers=(),
        match_end=end,
    )
