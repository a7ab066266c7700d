"""What a server sends. Only `ack` and `table` have a field that can hold a card."""

from enum import IntEnum
from typing import Literal

from pydantic import Field

from kabal_protocol.causes import Cause
from kabal_protocol.wire.matches import MatchChoice, MatchState, UpcomingMatch
from kabal_protocol.wire.shapes import (
    BotLevel,
    Counting,
    DealSource,
    Finish,
    Hint,
    Millis,
    NameLanguage,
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
    """Answers `hello`."""

    type: Literal["welcome"] = "welcome"
    version: int
    """The protocol's version."""
    player: str
    name: str
    token: str
    """Resumes this player. Keep it secret."""
    now: Millis
    room: str | None
    """The code of the room that the player was last in, to `join`. It may have closed."""
    address: str
    """What links start with. A room's link adds `/r/` and its code."""
    reach: Reach
    """Who can open such a link."""
    features: list[str] = Field(default_factory=list)
    """The features that the server offers."""
    page: str | None = None
    """Names the build of the page that the server hands out."""
    private: bool = False
    """Whether the server asks newcomers for an invitation."""
    invite: str | None = None
    """What a shared link has after its `#`, where the operator lets it carry the invitation."""
    temporary: bool = False
    """Whether the address ends when the server stops, so that no link to it is worth keeping."""


class TvWelcome(Shape):
    """Answers `tv_hello`. The `room` follows."""

    type: Literal["tv_welcome"] = "tv_welcome"
    now: Millis
    address: str
    """As in `welcome`."""
    reach: Reach
    """As in `welcome`."""
    page: str | None
    """As in `welcome`."""


class Clock(Shape):
    """Sent every 5 seconds, so that a longer silence means a dead connection."""

    type: Literal["clock"] = "clock"
    now: Millis


class MemberState(Shape):
    """Someone in a room."""

    player: str
    name: str
    label: str
    """The name, with a number after it that tells namesakes apart. It is the same on every page."""
    role: Role
    """Whether they race or watch."""
    kind: RacerKind
    """Who or what plays."""
    level: BotLevel | None
    """Set for a bot that the host added."""
    away: bool
    """Whether they have no connection to the room."""
    hints: bool
    """Whether the host has given them hints."""
    head_start: int
    """The seconds by which they get their cards before the others."""
    wants_rematch: bool
    """Whether they have voted for another race."""
    points: int
    """In the room's standings."""
    awaited: bool = False
    """Away for under 8 seconds, so that a rematch still waits for their vote."""
    muted: bool = False
    """Removed in mid-race, and gone when the race ends."""
    team: int | None = None
    """From 1, for a racer, while the running match or else the `next_match` has teams."""
    name_replaced: bool = False
    """The host has replaced this one name with a made-up one."""
    newness: int = 0
    """Highest for whoever came, or changed their own name, last."""


class SeatState(Shape):
    """One player's place in a race."""

    player: str
    name: str
    label: str
    kind: RacerKind
    """Who or what plays."""
    late: bool
    """Took a seat on the running clock, and so is not ranked."""
    hints: bool
    """Whether this seat may ask for hints."""
    opens_at: Millis
    """When this racer gets the cards: after `starts_at` when others have a head start."""
    finish: Finish | None
    """Null while they play."""
    finish_ms: int | None
    """When they finished, counted from the start. For a win, it is playing time."""
    provisional: bool = False
    """Has won, in a time that someone on a slow link may still beat. Show no place yet."""
    out: bool = False
    """Was banned, deleted or removed from a party. The seat has no name: show no lane."""


class RaceState(Shape):
    """A room's race, running or ended."""

    id: str
    """The race's id."""
    commitment: str
    """The deal's fingerprint: the SHA-256 of its seed or its pasted deck."""
    rules: Rules
    unranked: Unranked | None
    """Why the race reaches no board, or null when it is ranked."""
    day: str | None
    """Set for an attempt at a daily deal."""
    starts_at: Millis
    """When the countdown ends."""
    ends_at: Millis
    """The deadline."""
    seats: list[SeatState]
    """A seat's number is its index here."""
    results: list[Result] | None
    """Best first, once the race has ended."""
    can_pause: bool = False
    """True for an unranked game of one player alone."""
    paused_at: Millis | None = None
    """When the clock stopped. As play goes on, the race's other moments move by the pause."""
    rival: bool = False
    """The server chose the other seat, a ghost or a bot, for the player's pace."""
    challenge: str | None = None
    """The id of the challenge whose deal this is."""
    counting: Counting | None = None
    """As it stands, so a new seat or the results can change it. Null if the server does not say."""


class RoomState(Shape):
    """The whole room, sent on joining and after every change."""

    type: Literal["room"] = "room"
    code: str
    kind: RoomKind
    """What is played in it. A rival's room is a `ghost` room."""
    group: str | None
    """A group's id, told only to that group's members."""
    host: str
    """The id of the host, or of whoever stands in."""
    rules: Rules
    deal: DealSource
    """Where the next race's deal comes from."""
    members: list[MemberState]
    """Players, watchers and bots."""
    race: RaceState | None
    """The latest race, running or ended."""
    match: MatchState | None = None
    """Running, or ended with no race started since."""
    next_match: MatchChoice | None = None
    """What the host has chosen in the lobby. Null is one race at a time."""
    upcoming: UpcomingMatch | None = None
    """In a group's room: the next scheduled match."""
    locked: bool = False
    """Whether newcomers are kept out."""
    removed: list[str] = Field(default_factory=list)
    """The ids of the latest 20 players to be removed."""
    next_unranked: Unranked | None = None
    """The `unranked` that the next race would have if it began now."""
    next_counting: Counting | None = None
    """Its `counting`, if every racer took part."""
    made_up_names: NameLanguage | None = None
    """Set while every player has a made-up name, in this language."""
    finding_deal: bool = False
    """Whether a race has been started, and is still waiting for its deal."""


class TableState(Shape):
    """One seat's whole game. It comes at the deal, and after each `join`, refusal or fault."""

    type: Literal["table"] = "table"
    race: str
    seat: int
    moves: list[str]
    """Every stored move, in order."""
    cards: TurnedCards
    """Every card that those moves have turned, as `[slot, card]`."""
    resend: bool = True
    """False after a refusal: whatever the client has beyond `moves` was sent since, and stands."""


class Ack(Shape):
    """The move is stored, as are all before it."""

    type: Literal["ack"] = "ack"
    race: str
    number: int
    """The move's number."""
    cards: TurnedCards
    """The cards that it turned for the first time, as `[slot, card]`."""


class MoveRefused(Shape):
    """This move and all queued behind it are dropped. A `table` follows if there is one."""

    type: Literal["move_refused"] = "move_refused"
    race: str
    number: int
    """The move's number."""
    move: str
    """The move as it was sent."""
    reason: str
    """A stable code. Any move of a card that you have not turned is `card_not_seen`."""
    detail: str = ""
    """English for a programmer, or empty."""


class Progress(Shape):
    """The standings that have changed, a few times a second, or all of them on joining."""

    type: Literal["progress"] = "progress"
    race: str
    standings: list[Standing]
    """The leader has the highest `most_up`, and then the lowest `most_up_ms`."""


class Reaction(Shape):
    """Someone in the room has reacted."""

    type: Literal["reaction"] = "reaction"
    player: str
    emoji: str
    """What they sent."""


class Left(Shape):
    """This socket is out of the room."""

    type: Literal["left"] = "left"
    code: str
    reason: str
    """`seat_taken` by another tab, `removed`, `no_such_room` or `upgrade_for_draw_one`."""


class StoreState(Shape):
    """The server is away, or back: its store does not answer, or this node is stopping."""

    type: Literal["store"] = "store"
    away: bool
    """While true, nothing is acknowledged, and moves wait. Hide the cards."""


class LinkState(Shape):
    """This socket's link has turned slow, or quick again. A new socket counts as quick."""

    type: Literal["link"] = "link"
    slow: bool
    """A round trip takes a tenth of a second or more. Waits for cards come off the racer's time."""


class Done(Shape):
    """A request has succeeded. This comes after the `room` and `table` that it caused."""

    type: Literal["done"] = "done"
    id: int
    """The request's id."""
    now: Millis
    code: str | None = None
    """The room that the socket is in."""
    hint: Hint | None = None
    """For `hint`; null when no useful move is left."""
    table: TableState | None = None
    """For `see_table`."""


class Refusal(Shape):
    """A request, or the socket itself, is turned down."""

    type: Literal["refused"] = "refused"
    id: int | None
    """The request's id. Null when the socket is about to be closed."""
    reason: str
    """A stable code."""
    detail: str = ""
    """English for a programmer, or empty."""
    causes: list[Cause] = Field(default_factory=list)
    """What was wrong with a typed deck, seed, name or day."""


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
    | LinkState
    | Done
    | Refusal
)
