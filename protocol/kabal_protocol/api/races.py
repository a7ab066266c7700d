"""An ended race, which is also the replay file."""

from typing import Literal

from pydantic import Field

from kabal_protocol.wire.shapes import (
    Counting,
    Finish,
    Millis,
    Result,
    RoomKind,
    Rules,
    Shape,
    Unranked,
)


class RecordedResult(Result):
    """A result with its moves. `name` and `label` are empty for a deleted player."""

    finish: Finish | None
    """Null for a racer who ran out of time."""
    opens_ms: int
    """How long after the start this racer got the cards."""
    hints: bool = False
    """Whether this seat could ask for hints."""
    struck: bool = False
    """The operator has struck it, or banned its player. Every `place` is still as it was raced."""
    record: list[str] | None
    """Every move, in order."""
    times_ms: list[int] | None
    """The playing time of each, counted from the start."""
    credits_ms: list[int] | None = None
    """What had been taken off by each, for a slow link. Empty if nothing was."""


class EndedRace(Shape):
    """An ended race, which is also the replay file.

    Seed, deck and records are null while the deal can still be played for rank.
    """

    format: Literal[1] = 1
    """The version of this file's layout."""
    id: str
    """The race's id."""
    kind: RoomKind
    """The kind of its room."""
    day: str | None
    """Set for a daily deal."""
    rules: Rules
    unranked: Unranked | None
    """Why it reached no leaderboard, or null when it was ranked."""
    started_at: Millis
    """When it began, moved forward by any pauses."""
    duration_ms: int
    """How long it lasted."""
    commitment: str
    """The deal's fingerprint: the SHA-256 of its seed or its pasted deck."""
    seed: str | None
    """Also null for a pasted deck."""
    deck: list[str] | None
    """The 52 cards, in the notation's order."""
    results: list[RecordedResult]
    """One for each seat."""
    match: str | None = None
    """The id of the match that it was part of."""
    challenge: str | None = None
    """The id of the challenge whose deal this is. Null for whoever may not see its cards."""
    rival: bool = False
    """Against a ghost or a bot that the server chose."""
    has_ghosts: bool = True
    """False for practice whose cards the client held: nobody can race that game."""
    counting: Counting | None = None
    """Null in a saved file that does not say."""
    made_up: list[str] = Field(default_factory=list)
    """The ids of those who are shown by a name that their room made up."""


class GhostTry(Result):
    """Someone's result against a ghost."""

    race: str
    """The id of that race."""


class GhostTries(Shape):
    """Who has raced one game's ghost."""

    tries: list[GhostTry]
    """The latest 20, newest first."""
