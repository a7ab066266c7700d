"""An ended race as it is kept for good."""

import zlib
from dataclasses import dataclass
from typing import Literal

from pydantic import TypeAdapter

from kabal_protocol.modes import mode_of
from kabal_protocol.wire.shapes import Finish, Millis, RacerKind, Result, RoomKind, Rules, Unranked
from kabal_server.play.deals.deal import Deal
from kabal_server.play.races.runs import Run

GHOST_OF = "ghost:"
"""A ghost's player id is this, followed by the id of the player whose run it is."""
BOT = "bot:"


@dataclass(frozen=True, slots=True, kw_only=True)
class ArchivedSeat:
    player: str
    bot_name: str | None
    """An added bot's name. People's names are looked up, so that they can be changed or erased."""
    kind: RacerKind
    late: bool
    opens_ms: int
    finish: Finish | None
    place: int | None
    cards: int
    time_ms: int | None
    run: Run
    hints: bool = False
    unaided: bool = False
    """Known to have had a fresh deal, and to have used no hint."""

    @property
    def won(self) -> bool:
        return self.finish == "won"

    @property
    def is_player(self) -> bool:
        """Not an added bot or a ghost."""
        return self.bot_name is None and self.kind != "ghost"


@dataclass(frozen=True, slots=True, kw_only=True)
class ArchivedRace:
    format: Literal[1] = 1
    id: str
    kind: RoomKind
    group: str | None
    match: str | None = None
    rival: bool = False
    day: str | None
    rules: Rules
    unranked: Unranked | None
    deal: Deal
    started_at: Millis
    duration_ms: int
    """Until the race closed. A bot's or a ghost's run may go on past it."""
    shortest_ms: int = 0
    """The least that counted when it was settled, so that a new setting changes no old result."""
    seats: tuple[ArchivedSeat, ...]

    @property
    def is_abandoned_practice(self) -> bool:
        """Played alone and unranked, and never finished or never begun."""
        alone = self.seats[0]
        is_practice = mode_of(self.kind).is_solo and self.unranked is not None
        return is_practice and not (alone.finish and alone.run.moves)

    def is_too_fast(self, seat: ArchivedSeat) -> bool:
        """Whether a ranked race, or this seat's win in it, was too short for the boards."""
        took_ms = min(self.duration_ms, seat.time_ms or 0) if seat.won else self.duration_ms
        return self.unranked is None and took_ms < self.shortest_ms

    def results(self, names: list[str], labels: list[str]) -> list[Result]:
        """Best first, given each seat's name and label."""
        results = [
            Result(
                seat=number,
                player=seat.player,
                name=names[number],
                label=labels[number],
                kind=seat.kind,
                late=seat.late,
                place=seat.place,
                won=seat.won,
                cards=seat.cards,
                time_ms=seat.time_ms,
                moves=len(seat.run.moves),
                undos=seat.run.moves.count("u"),
                restarts=seat.run.moves.count("r"),
                too_fast=self.is_too_fast(seat),
            )
            for number, seat in enumerate(self.seats)
        ]
        return sorted(results, key=lambda result: (result.place is None, result.place))


_JSON = TypeAdapter(ArchivedRace)


def pack_race(race: ArchivedRace) -> bytes:
    return zlib.compress(_JSON.dump_json(race))


def unpack_race(stored: bytes) -> ArchivedRace:
    return _JSON.validate_json(zlib.decompress(stored))
