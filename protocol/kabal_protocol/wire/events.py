"""What a server sends. Only `ack` and `table` have a field that can hold a card."""

from enum import IntEnum
from typing import Literal

from pydantic import Field

from kabal_protocol.causes import Cause
from kabal_protocol.wire.matches import MatchChoice, MatchState, UpcomingMatch
from kabal_protocol.wire.shapes import (
    BotLevel,
    DealSource,
    Finish,
    Hint,
    Millis,
    RacerKind,
    Reach,
    Result,
    Role,
    RoomKind,
    Rules,
    Shape,
    Standing,
    TurnedCards,
    Unranked,
)


class CloseCode(IntEnum):
    RECONNECT = 1012
    """The node is leaving or has lost its place: connect again at once."""
    TRY_LATER = 1013
    REFUSED = 4400
    """A `refused` with no id said why. Unless it passes, it would be given again."""


class Welcome(Shape):
    type: Literal["welcome"] = "welcome"
    version: int
    player: str
    name: str
    token: str
    now: Millis
    room: str | None
    """The room that the player was last in. It may have expired."""
    address: str
    """What links start with, such as `http://192.168.1.20:8080`."""
    reach: Reach
    """Who can open such a link."""
    features: list[str] = Field(default_factory=list)
    """What the server offers beyond the first release."""
    page: str | None = None
    """Names the build of the page that the server hands out."""
    private: bool = False
    invite: str | None = None
    """What a shared link has after its `#`, where the operator lets it carry the invitation."""


class TvWelcome(Shape):
    """Answers `tv_hello`, with fields as in `welcome`. The `room` follows."""

    type: Literal["tv_welcome"] = "tv_welcome"
    now: Millis
    address: str
    reach: Reach
    page: str | None


class Clock(Shape):
    """Sent every few seconds, so that silence means a dead connection."""

    type: Literal["clock"] = "clock"
    now: Millis


class MemberState(Shape):
    player: str
    name: str
    label: str
    """The name, with a number after it that tells namesakes apart. It is the same on every page."""
    role: Role
    kind: RacerKind
    level: BotLevel | None
    """Set for a bot that the host added."""
    away: bool
    hints: bool
    head_start: int
    wants_rematch: bool
    points: int
    awaited: bool = False
    """Away so briefly that a rematch still waits for their vote."""
    muted: bool = False
    """Removed in mid-race, and gone when the race ends."""


class SeatState(Shape):
    player: str
    name: str
    label: str
    kind: RacerKind
    late: bool
    hints: bool
    opens_at: Millis
    """When this racer gets the cards: after `starts_at` when others have a head start."""
    finish: Finish | None
    finish_ms: int | None


class RaceState(Shape):
    id: str
    commitment: str
    rules: Rules
    unranked: Unranked | None
    """Why the race reaches no board, or null when it is ranked."""
    day: str | None
    """Set for an attempt at a daily deal."""
    starts_at: Millis
    ends_at: Millis
    seats: list[SeatState]
    """A seat's number is its index here."""
    results: list[Result] | None
    """Best first, once the race has ended."""
    can_pause: bool = False
    paused_at: Millis | None = None
    """When the clock stopped. As play goes on, the race's other moments move by the pause."""
    rival: bool = False
    """The server chose the other seat, a ghost or a bot, for the player's pace."""


class RoomState(Shape):
    """The whole room, sent on joining and after every change."""

    type: Literal["room"] = "room"
    code: str
    kind: RoomKind
    group: str | None
    """Told only to the members of that group."""
    host: str
    """The host, or whoever stands in."""
    rules: Rules
    deal: DealSource
    members: list[MemberState]
    race: RaceState | None
    """The latest race, running or ended."""
    match: MatchState | None = None
    """Running, or ended with no race started since."""
    next_match: MatchChoice | None = None
    """What the host has chosen in the lobby. Null is one race at a time."""
    upcoming: UpcomingMatch | None = None
    """In a group's room: the next scheduled match."""
    locked: bool = False
    removed: list[str] = Field(default_factory=list)
    """The ids of the latest players to be removed."""


class TableState(Shape):
    """A snapshot of one seat: its stored moves and the cards that they turned."""

    type: Literal["table"] = "table"
    race: str
    seat: int
    moves: list[str]
    cards: TurnedCards
    resend: bool = True
    """False after a refusal: whatever the client has beyond `moves` was sent since, and stands."""


class Ack(Shape):
    """The move is stored, as are all before it."""

    type: Literal["ack"] = "ack"
    race: str
    number: int
    cards: TurnedCards


class MoveRefused(Shape):
    """This move and all queued behind it are dropped. A `table` follows if there is one."""

    type: Literal["move_refused"] = "move_refused"
    race: str
    number: int
    move: str
    reason: str
    detail: str = ""


class Progress(Shape):
    """The standings that have changed, or all of them on joining."""

    type: Literal["progress"] = "progress"
    race: str
    standings: list[Standing]


class Reaction(Shape):
    type: Literal["reaction"] = "reaction"
    player: str
    emoji: str


class Left(Shape):
    """This socket is out of the room: `seat_taken`, `removed` or `no_such_room`."""

    type: Literal["left"] = "left"
    code: str
    reason: str


class StoreState(Shape):
    """While the store is away nothing is acknowledged, and moves wait."""

    type: Literal["store"] = "store"
    away: bool


class Done(Shape):
    """Comes after the `room` and `table` that the request caused."""

    type: Literal["done"] = "done"
    id: int
    now: Millis
    code: str | None = None
    """The room that the socket is in."""
    hint: Hint | None = None
    """For `hint`; null when no useful move is left."""
    table: TableState | None = None
    """For `see_table`."""


class Refusal(Shape):
    type: Literal["refused"] = "refused"
    id: int | None
    reason: str
    detail: str = ""
    causes: list[Cause] = Field(default_factory=list)


AnyEvent = (
    Welcome
    | TvWelcome
    | Clock
    | RoomState
    | TableState
    | Ack
    | MoveRefused
    | Progress
    | Reaction
    | Left
    | StoreState
    | Done
    | Refusal
)
