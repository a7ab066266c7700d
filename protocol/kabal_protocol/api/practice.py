"""Practice whose cards the client holds, so that it goes on with no connection."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from kabal_protocol.rules import Draw
from kabal_protocol.wire.shapes import Grade, Hint, Shape, StrictShape

MOST_DEALS_AT_ONCE = 10

_Ticket = Annotated[str, Field(max_length=300, repr=False)]


class HeldDeal(Shape):
    """A deal with all its cards. It is never a race's, a daily's or a challenge's."""

    race: str
    """The id that the game has once it is counted."""
    ticket: str
    """The server's word that it handed this out."""
    difficulty: Grade
    """The deal's difficulty."""
    draw: Draw
    """How many cards a draw turns."""
    deck: list[str]
    """All 52 cards, by slot."""
    most_moves: int
    """A longer record is refused."""


class _Wish(StrictShape):
    difficulty: Grade = "easy"
    """The deal's difficulty."""
    draw: Draw = 3
    """How many cards a draw turns."""


class StockWish(_Wish):
    """For deals to play later."""

    count: Annotated[int, Field(ge=1, le=MOST_DEALS_AT_ONCE)] = 1
    """The most that are wanted."""
    after: Annotated[str, Field(pattern=r"^[0-9]{1,15}-[0-9]{1,9}$")] = "0-0"
    """The `last` of the reply before, so that no deal comes twice."""


class Stock(Shape):
    """Deals to play later. Other players get the same ones, so they set no best time."""

    deals: list[HeldDeal]
    """At least one."""
    last: str
    """For the next `after`."""


class PracticeWish(_Wish):
    """For a game to play now."""

    take_up: bool = False
    """Whether a game that the player has paused will do in place of a new one."""


class Position(StrictShape):
    """How far a game on a held deal has come."""

    ticket: _Ticket
    """As it came with the deal."""
    moves: list[Annotated[str, Field(max_length=4)]]
    """In the notation."""


class PracticeRecord(Position):
    """A game on a held deal, by the client's clock."""

    times_ms: list[NonNegativeInt]
    """The playing time at each move."""
    played_ms: NonNegativeInt
    """The playing time by now."""
    offline: bool = False
    """Whether the client has failed to reach the server during the game."""


class PracticeGame(Shape):
    """A player's unfinished game on a held deal, as the server last heard of it."""

    deal: HeldDeal
    """With its ticket."""
    moves: list[str]
    """In the notation."""
    times_ms: list[int]
    """The playing time at each move."""
    played_ms: int
    """The playing time when the clock last stopped."""


class PracticeHint(Shape):
    """A hint for a position."""

    hint: Hint | None
    """None when no useful move is left."""


class HandedIn(Shape):
    """What became of a record."""

    race: str
    ignored: Literal["counted_before", "no_moves"] | None
    """Why it changed nothing."""
