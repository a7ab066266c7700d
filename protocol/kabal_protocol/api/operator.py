"""What the operator sees. No model here has a place for a card, a seed or a move."""

from typing import Annotated, Literal

from pydantic import Field

from kabal_protocol.wire.shapes import Millis, Reach, RoomKind, Shape, StrictShape


class OperatorDevice(Shape):
    id: str
    system: str
    """Such as `iPhone`, as its browser said. Empty when that is not known."""
    since: Millis


class OperatorDevices(Shape):
    devices: list[OperatorDevice]
    """Oldest first."""
    unused_links: int


class OperatorLink(Shape):
    url: str
    minutes: int
    """How long it works."""


class InvitationState(Shape):
    private: bool
    """Whether the server asks for the invitation at all."""
    secret: str
    url: str
    in_links: bool
    """Whether the links that players share carry it."""
    reach: Reach = "anyone"
    """Who can open `url`."""


class InvitationChange(StrictShape):
    in_links: bool


class ListedPlayer(Shape):
    id: str
    name: str
    bot: bool
    banned: bool
    created_at: Millis
    last_visit: Millis | None
    """Null for a player who has not come since a release that did not note it."""
    games: int
    streak: int
    groups: list[str]
    """Their names. These three tell two players with one name apart."""


class MergedPlayer(ListedPlayer):
    backup: str | None
    """The file that was saved before the merge."""


class ListedPlayers(Shape):
    total: int
    players: list[ListedPlayer]
    """The latest visitor first."""


class PlayerSearch(Shape):
    name: Annotated[str, Field(max_length=100)] = ""
    """Any part of it, in any case."""
    limit: Annotated[int, Field(ge=1, le=1000)] = 20


class LiveRoom(Shape):
    code: str
    kind: RoomKind
    racing: bool
    names: list[str]
    """Of those who are there now."""


class LiveRooms(Shape):
    total: int
    rooms: list[LiveRoom]
    """The fullest first."""


class CountedSeat(Shape):
    seat: int
    name: str
    place: int | None
    cards: int
    time_ms: int | None
    credit_ms: int = 0
    struck: bool


class CountedRace(Shape):
    id: str
    started_at: Millis
    seats: list[CountedSeat]
    """Without bots and ghosts, which reach no board."""


class Action(Shape):
    at: Millis
    by: str
    """An operator's device, or empty for `kabal admin`."""
    action: str
    """Such as `ban`."""
    players: list[str] = Field(default_factory=list)
    """The ids of those whom it was done to."""
    names: list[str] = Field(default_factory=list)
    """Their names today. A deleted player's is empty."""
    race: str | None = None
    device: str | None = None
    group: str | None = None


class Actions(Shape):
    total: int
    actions: list[Action]
    """Newest first."""


class ActionsWanted(Shape):
    limit: Annotated[int, Field(ge=1, le=10_000)] = 10


BackupKind = Literal["daily", "upgrade", "restore", "merge", "manual"]


class KeptBackup(Shape):
    file: str
    kind: BackupKind
    taken_at: Millis
    bytes: int


class KeptBackups(Shape):
    folder: str
    kept: int
    """Of each kind."""
    backups: list[KeptBackup]
    """Newest first."""
    failure: str | None
    """Why the last one failed, in English."""


class StoreProblem(Shape):
    code: str
    """Such as `store_evicts`."""
    detail: str
    text: str
    """What is wrong and what to do, in English."""


class StoreHealth(Shape):
    embedded: bool
    answers_in_ms: float
    bytes_used: int
    """Memory, over all of a cluster's masters."""
    problems: list[StoreProblem]
    """The worst first."""


class ServerStatus(Shape):
    version: str
    nodes: int
    """How many are serving."""
    store: StoreHealth
    timezone: str
    """Where the day turns."""
