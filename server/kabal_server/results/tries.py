"""A challenge's table as the log gives it: a few figures for each try, in the order of ending."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pydantic import TypeAdapter

from kabal_protocol.places import Score, places_of
from kabal_protocol.wire.shapes import Millis, RacerKind


class EndedTry(NamedTuple):
    player: str
    race: str
    kind: RacerKind
    cards: int
    time_ms: int | None
    credit_ms: int
    ended_at: Millis
    is_ranked: bool
    """Whether it counts between players and in a group's week. Any try has a row in the table."""

    @property
    def score(self) -> Score:
        return Score(self.cards, self.time_ms)


def ranked(tries: Iterable[EndedTry]) -> dict[EndedTry, int | None]:
    """Placed among each other as in a race, and in the order given."""
    listed = [*tries]
    return dict(zip(listed, places_of([one.score for one in listed]), strict=True))


_JSON = TypeAdapter(list[EndedTry])


def pack_tries(tries: Sequence[EndedTry]) -> str:
    return _JSON.dump_json([*tries]).decode()


def unpack_tries(stored: str | bytes | None) -> list[EndedTry]:
    return _JSON.validate_json(stored) if stored else []
