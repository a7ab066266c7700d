"""A challenge: one deal, a window of time, and one try each. Nothing here holds a card."""

from typing import Annotated, Literal

from pydantic import Field

from kabal_protocol.wire.shapes import Finish, Millis, RacerKind, Rules, Shape, StrictShape

MOST_HOURS = 7 * 24


class NewChallenge(StrictShape):
    """A challenge to make. With neither `group` nor `back`, it is for whoever gets its link."""

    group: Annotated[str, Field(max_length=64)] | None = None
    """The id of a group of yours. Only its members can play."""
    back: Annotated[str, Field(max_length=64)] | None = None
    """A challenge that you have played. The new one has its group or players, hours and rules."""
    hours: Annotated[int, Field(ge=1, le=MOST_HOURS)] = 24
    """How long it stays open. Time in which the server is away does not count."""
    rules: Rules = Rules()


class Person(Shape):
    """A player, as named among others. A deleted one has an empty name."""

    player: str
    name: str
    label: str


class ChallengeStanding(Person):
    """A try that has ended."""

    kind: RacerKind
    """Who or what played."""
    rank: int | None
    """Null with no card up, and when it is struck."""
    won: bool
    cards: int
    """The most cards that were up at any moment."""
    time_ms: int | None
    """Playing time until that many were first up."""
    credit_ms: int
    """What was taken off that time for a slow link."""
    race: str
    struck: bool
    """The operator has struck the result, or banned the player."""


class RunningScore(Shape):
    """How the asking player has done against another, in all their races and challenges."""

    player: str
    ahead: int
    """How often the asking player was placed higher."""
    behind: int
    """How often the other was."""


class ChallengeSummary(Shape):
    """A challenge in a list."""

    id: str
    """The challenge's id. Its page is `/c/ID`."""
    maker: Person
    """Who made it."""
    closes_at: Millis
    """It moves on by any time in which the server is away."""
    closed: bool
    """No more tries can begin."""
    tries: int
    """How many have ended."""
    own: Literal["none", "running", "ended"]
    """How far the asking player's try has come."""


class ChallengePage(ChallengeSummary):
    """A challenge, as anyone who has its link sees it."""

    link: str
    """What to send to friends."""
    now: Millis
    rules: Rules
    commitment: str
    """The deal's fingerprint: the SHA-256 of its seed."""
    group: str | None
    """A group's id, told only to its members."""
    group_name: str | None
    """Set for a group's challenge."""
    may_try: bool
    """Whether the asking player, or a newcomer, could begin or go on with a try now."""
    full: bool
    """As many tries have begun as it takes."""
    may_see: bool
    """Whether the asking player may see the cards: replays, reviews and practice."""
    is_open: bool
    """Whether everyone may: it has closed, and its last try has ended."""
    standings: list[ChallengeStanding]
    """Best first."""
    running: list[Person]
    """Those who are playing now."""
    awaited: list[Person]
    """Those whom it was made for and who have not begun. A group's are told only to members."""
    scores: list[RunningScore]
    """Against the others in `standings` whom the asking player has met."""
    next: str | None
    """The challenge that was sent back, for those who have played this one."""


class Lane(Person):
    """An earlier try, to run beside a player's own."""

    steps: list[tuple[int, int, int]]
    """The second of each change, with the cards up and the cards still face down after it."""
    finish: Finish | None
    """How it ended. Null if the time ran out."""
    cards: int
    """The most cards that were up at any moment."""
    time_ms: int | None
    """Playing time until that many were first up."""


class Lanes(Shape):
    """The best few earlier tries: of a challenge, or of the player's groups at the daily deal."""

    lanes: list[Lane]
    """Best first."""
