"""What a game is: one value with that kind's own facts, for a room, its races and their results.

A new contest adds a kind here, and decides for itself who may see its cards.
"""

from dataclasses import dataclass, replace
from datetime import date
from typing import Annotated, ClassVar, Literal, Self, TypedDict

from pydantic import Field

from kabal_protocol.modes import Mode, mode_of
from kabal_protocol.wire.shapes import RoomKind, Unranked


class _Kind:
    on_the_wire: ClassVar[RoomKind]
    is_contest: ClassVar[bool] = False
    """Whether others may play the same deal for a place later on."""

    @property
    def mode(self) -> Mode:
        return mode_of(self.on_the_wire)


@dataclass(frozen=True, kw_only=True)
class Friends(_Kind):
    on_the_wire = "race"
    name: Literal["race"] = "race"
    unranked: Unranked | None = None
    """Decided for each race as it starts, from its deal and from any help."""


@dataclass(frozen=True, kw_only=True)
class Practice(_Kind):
    on_the_wire = "practice"
    unranked: ClassVar[Unranked] = "practice"
    name: Literal["practice"] = "practice"
    was_held: bool = False
    """The client held all its cards, so its run is nobody's ghost or rival."""


@dataclass(frozen=True, kw_only=True)
class _Try(_Kind):
    is_contest = True
    is_first: bool
    """Any later game on the deal is practice."""

    @property
    def unranked(self) -> Unranked | None:
        return None if self.is_first else "practice"

    @property
    def first(self) -> Self:
        return replace(self, is_first=True)


@dataclass(frozen=True, kw_only=True)
class DailyTry(_Try):
    on_the_wire = "daily"
    name: Literal["daily"] = "daily"
    day: date


@dataclass(frozen=True, kw_only=True)
class ChallengeTry(_Try):
    on_the_wire = "challenge"
    name: Literal["challenge"] = "challenge"
    id: str
    group: str | None


Try = DailyTry | ChallengeTry


@dataclass(frozen=True, kw_only=True)
class Ghost(_Kind):
    """Against a recorded game that the player chose."""

    on_the_wire = "ghost"
    unranked: ClassVar[Unranked] = "ghost"
    name: Literal["ghost"] = "ghost"
    recorded_in: tuple[str, int] | None = None
    """That game's race and seat, where they are known."""


@dataclass(frozen=True, kw_only=True)
class Rival(_Kind):
    """Against a recorded game or a bot that the server chose, on a deal new to the player."""

    on_the_wire = "ghost"
    name: Literal["rival"] = "rival"
    against: Literal["ghost", "bot"]

    @property
    def unranked(self) -> Unranked:
        return "ghost" if self.against == "ghost" else "practice"


Kind = Annotated[Friends | Practice | Try | Ghost | Rival, Field(discriminator="name")]


class PublicKind(TypedDict):
    """How the wire and the API spell a kind, with `on_the_wire`."""

    day: str | None
    unranked: Unranked | None
    rival: bool


def challenge_in(kind: Kind) -> str | None:
    """Its id lets one play it, so it is no part of `public_kind`."""
    return kind.id if isinstance(kind, ChallengeTry) else None


def public_kind(kind: Kind) -> PublicKind:
    day = str(kind.day) if isinstance(kind, DailyTry) else None
    return {"day": day, "unranked": kind.unranked, "rival": isinstance(kind, Rival)}
