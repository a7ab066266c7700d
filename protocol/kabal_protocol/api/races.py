"""An ended race, which is also the replay file."""

from typing import Literal

from kabal_protocol.wire.shapes import Finish, Millis, Result, RoomKind, Rules, Shape, Unranked


class RecordedResult(Result):
    """`name` and `label` are empty for a player who has deleted their data."""

    finish: Finish | None
    """Null for a racer who ran out of time."""
    opens_ms: int
    """How long after the start this racer got the cards."""
    hints: bool = False
    record: list[str] | None
    times_ms: list[int] | None


class EndedRace(Shape):
    """Seed, deck and records are null while the deal can still be played for rank."""

    format: Literal[1] = 1
    id: str
    kind: RoomKind
    day: str | None
    rules: Rules
    unranked: Unranked | None
    started_at: Millis
    duration_ms: int
    commitment: str
    seed: str | None
    """Also null for a pasted deck."""
    deck: list[str] | None
    results: list[RecordedResult]
    match: str | None = None
    """The id of the match that it was part of."""
    rival: bool = False
    """Against a ghost or a bot that the server chose."""
