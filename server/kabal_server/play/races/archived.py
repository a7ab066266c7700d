"""An ended race as it is kept for good, with its deal and every move."""

import zlib
from dataclasses import dataclass

from pydantic import TypeAdapter

from kabal_protocol.rules import Game
from kabal_server.play.deals.deal import Deal
from kabal_server.play.kinds import Practice
from kabal_server.play.races.outcomes import RaceOutcome
from kabal_server.play.races.runs import Run


@dataclass(frozen=True, slots=True, kw_only=True)
class ArchivedRace(RaceOutcome):
    deal: Deal
    runs: tuple[Run, ...]
    """By seat."""
    shortest_ms: int
    """The quickest win that could be a person's, by the settings when it ended."""
    room: str | None = None
    """Its room's code, which lets one in, and so is in no reply."""

    @property
    def is_abandoned_practice(self) -> bool:
        """Played alone and unranked, and left with no move. It is no game, so nothing counts it."""
        is_practice = self.kind.mode.is_solo and self.kind.unranked is not None
        return is_practice and not self.racers[0].moves

    @property
    def has_ghosts(self) -> bool:
        return not (isinstance(self.kind, Practice) and self.kind.was_held)

    def game(self) -> Game:
        return self.rules.game(self.deal.deck)


_JSON = TypeAdapter(ArchivedRace)


def pack_race(race: ArchivedRace) -> bytes:
    return zlib.compress(_JSON.dump_json(race))


def unpack_race(stored: bytes) -> ArchivedRace:
    return _JSON.validate_json(zlib.decompress(stored))
