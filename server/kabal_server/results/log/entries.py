"""What the log holds. An entry has ids alone, never a person's name."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from datetime import date
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import Field, TypeAdapter

from kabal_protocol.places import places_of
from kabal_protocol.wire.shapes import Millis, RacerKind
from kabal_server.play.kinds import DailyTry
from kabal_server.play.races.match import Match
from kabal_server.play.races.outcomes import RaceOutcome, Racer
from kabal_server.results.days import day_at


@dataclass(frozen=True, slots=True, kw_only=True)
class RaceEnded(RaceOutcome):
    type: Literal["race"] = "race"
    day: date
    """On which it ended; for the daily, the deal's. Stored, so that a new zone moves no race."""

    @classmethod
    def of(cls, race: RaceOutcome, zone: ZoneInfo) -> Self:
        day = race.kind.day if isinstance(race.kind, DailyTry) else day_at(race.ended_at, zone)
        return cls(day=day, **{it.name: getattr(race, it.name) for it in fields(RaceOutcome)})

    @property
    def ids(self) -> list[str]:
        return [racer.player for racer in self.players]

    def merged(self, kept: Mapping[str, str]) -> Self:
        """Of one player's seats the earliest counts, and the others are placed without the rest."""
        seated: dict[str, Racer] = {}
        for racer in self.with_ids(kept).racers:
            seated.setdefault(racer.player, racer)
        placed = zip(seated.values(), places_of([it.score for it in seated.values()]), strict=True)
        return replace(self, racers=tuple(replace(racer, place=place) for racer, place in placed))


@dataclass(frozen=True, slots=True, kw_only=True)
class FinalStanding:
    player: str
    bot_name: str | None
    kind: RacerKind
    rank: int
    points: int
    made_up_name: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchEnded:
    """It follows the match's races in the log."""

    type: Literal["match"] = "match"
    match: Match
    day: date
    """On which it began."""
    standings: tuple[FinalStanding, ...]
    """Best first."""

    @property
    def id(self) -> str:
        return self.match.id

    @property
    def ids(self) -> list[str]:
        return [line.player for line in self.standings if line.bot_name is None]

    def merged(self, kept: Mapping[str, str]) -> Self:
        """Each player's best line. It takes the races to add two lines up: see `Matches`."""
        best: dict[str, FinalStanding] = {}
        for line in self.standings:
            player = kept.get(line.player, line.player)
            best.setdefault(player, replace(line, player=player))
        return replace(self, standings=tuple(best.values()))


@dataclass(frozen=True, slots=True, kw_only=True)
class Deletion:
    """Takes a player off the boards from here on, and leaves what they did to others."""

    type: Literal["deletion"] = "deletion"
    player: str
    at: Millis

    @property
    def id(self) -> str:
        return f"deletion:{self.player}"


Ended = RaceEnded | MatchEnded
Entry = Ended | Deletion

_JSON: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Field(discriminator="type")])
pack_entry, unpack_entry = _JSON.dump_json, _JSON.validate_json


def players_in(entries: Iterable[Entry]) -> set[str]:
    return {id for entry in entries if not isinstance(entry, Deletion) for id in entry.ids}
