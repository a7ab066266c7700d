"""The values that messages in both directions are made of."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic_core import PydanticKnownError

from kabal_protocol.rules import Draw, Game, View

VERSION = 1
MOST_RACERS = 100
LONGEST_TIME_LIMIT = 2 * 60 * 60

Millis = int
"""A moment on the server's clock, since 1970, or a span."""

Grade = Literal["easy", "medium", "hard"]
Difficulty = Literal["easy", "medium", "hard", "any"]
BotLevel = Literal["beginner", "regular", "expert"]
Role = Literal["racer", "watcher"]
RoomKind = Literal["race", "practice", "daily", "challenge", "ghost"]
DealSource = Literal["fresh", "seed", "deck", "repeat"]
RacerKind = Literal["person", "bot", "ghost"]
Finish = Literal["won", "gave_up"]
Unranked = Literal[
    "typed_seed", "pasted_deck", "repeated_deal", "helped", "practice", "ghost", "party"
]
NameLanguage = Literal["en", "nb"]
CountsFor = Literal["all", "time", "daily", "challenge", "none"]
Reach = Literal["computer", "wifi", "anyone"]
Feature = Literal["unique_ids", "room_changes", "pause", "draw_one"]
"""What a client asks for in `hello`, and a server offers in `welcome`."""
Emoji = Literal["👏", "😮", "😅", "🔥", "🐢", "❤️"]

TurnedCards = list[tuple[int, str]]
"""Pairs of a slot and the card in it."""


def _no_lookalike(value: object) -> object:
    """Even in strict mode, a list of numbers takes `true` and `1.0` for 1."""
    if isinstance(value, bool | float):
        raise PydanticKnownError("literal_error", {"expected": "1 or 3"})
    return value


ChosenDraw = Annotated[Draw, BeforeValidator(_no_lookalike)]


class Shape(BaseModel):
    """Unknown fields are ignored, so that either side may be the newer one."""

    model_config = ConfigDict(
        frozen=True,
        json_schema_serialization_defaults_required=True,
    )


class StrictShape(Shape):
    """What a server takes from a client: nothing is coerced."""

    model_config = ConfigDict(strict=True)


class Rules(StrictShape):
    """What the host chooses for a race."""

    time_limit: Annotated[int, Field(ge=1, le=LONGEST_TIME_LIMIT)] = 600
    """In seconds."""
    difficulty: Difficulty = "easy"
    """`any` is an unchecked shuffle, which may be impossible to win."""
    undo: bool = True
    """Whether moves may be taken back."""
    draw: ChosenDraw = 3
    """How many cards a draw turns."""

    def game(self, deck: Iterable[str], record: Iterable[str] = ()) -> Game:
        """A game under these rules. Build none any other way, or a new rule will miss it."""
        return Game(deck, record, undo=self.undo, draw=self.draw)

    def view(self, cards: Iterable[tuple[int, str]] = (), record: Iterable[str] = ()) -> View:
        """The same, with only the cards that a player has turned."""
        return View(cards, record, undo=self.undo, draw=self.draw)


STANDARD_RULES = Rules()
"""For a deal that is in no race."""


class Hint(Shape):
    """A good move, found from the cards that the player has seen."""

    move: str
    """In the notation."""
    tip: int
    """Which of the nine tips is behind the move."""
    why: str | None = None
    """What the move is good for. For a code that it does not know, a client shows the tip."""
    card: str | None = None
    """The card that `why` is about, if any. The player has always seen it."""


class Result(Shape):
    """How one seat did in a race."""

    seat: int
    player: str
    name: str
    label: str
    """The name, with a number after it when an earlier racer has the same."""
    kind: RacerKind
    """Who or what played."""
    late: bool
    """Took a seat on the running clock, and so is not ranked."""
    place: int | None
    """Null with no card up."""
    won: bool
    cards: int
    """The most cards that were up at any moment."""
    time_ms: int | None
    """Playing time, from the start until that many were first up. Null with no card up."""
    credit_ms: int = 0
    """What was taken off that time for a slow link."""
    first_by_credit: bool = False
    """Came first, and would not have by the clock alone."""
    moves: int
    """How many moves the record has."""
    undos: int
    """How many of them are undos."""
    restarts: int
    """How many of them are restarts."""
    too_fast: bool = False
    """The race, or this win, was too short for the boards. Never set in an unranked race."""


class Counting(Shape):
    """What a race counts for, and for whom. A ban or a strike shows only in an ended race's."""

    counts_for: CountsFor
    """Wins, rating and times (`all`), times only, the daily's or a challenge's table, or none."""
    left_out: list[str]
    """The ids of racers who do not count though the race does, such as a bot or a latecomer."""
    for_season: bool = False
    """Its match scores in a group's season, so it is a ranked game even for those left out."""


class Standing(NamedTuple):
    """One racer's progress. It travels as an array, because it is sent so often."""

    seat: int
    cards_up: int
    hidden: int
    moves: int
    most_up: int
    most_up_ms: int
