"""A room as a value. It holds the deal, so it never leaves the server: see public_state.py."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from kabal_protocol import Game
from kabal_protocol.modes import Mode
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.matches import MatchChoice
from kabal_protocol.wire.shapes import (
    BotLevel,
    DealSource,
    Finish,
    Millis,
    NameLanguage,
    RacerKind,
    Role,
    Rules,
)
from kabal_server.play.deals.deal import Deal
from kabal_server.play.kinds import Friends, Kind, Rival, Try
from kabal_server.play.races.match import Match, Teams
from kabal_server.play.races.outcomes import Racer

MOST_REMEMBERED = 500
"""Of those who have left a room, and of those who were removed from it."""


def node_of(socket: str) -> str:
    return socket.partition(":")[0]


@dataclass(frozen=True, slots=True, kw_only=True)
class Member:
    player: str
    name: str
    kind: RacerKind = "person"
    level: BotLevel | None = None
    role: Role = "racer"
    tab: str = ""
    socket: str = ""
    """`node:number` of the only socket that may move for this member. A bot has none."""
    joined_at: Millis = 0
    """When that socket joined."""
    present_since: Millis = 0
    away_since: Millis | None = None
    hints: bool = False
    head_start: int = 0
    wants_rematch: bool = False
    points: int = 0
    label: str = ""
    """The name with its number, if the player has one: see `Players.shown`."""
    is_awaited: bool = False
    """Away so briefly that a rematch still waits for their vote."""
    in_group: bool = False
    """Of the room's group, when they last joined."""
    win_ms: int | None = None
    """How long a bot's usual win takes, if it does not play at its level's own speed."""
    recorded_in: tuple[str, int] | None = None
    """For a ghost: the race and the seat whose run it plays."""
    lacks_draw_one: bool = False
    """Their client does not know that rule."""
    newness: int = 0
    """Highest for whoever came, or changed their name, last."""

    @property
    def node(self) -> str:
        return node_of(self.socket)

    @property
    def is_here(self) -> bool:
        return bool(self.socket) and self.away_since is None


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """How a run that was stored ahead of the clock will end."""

    finish: Finish | None
    last_ms: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Seat:
    player: str
    name: str
    kind: RacerKind
    opens_at: Millis
    late: bool = False
    hints: bool = False
    finish: Finish | None = None
    finish_ms: int | None = None
    provisional: bool = False
    """Has won, in a time that someone on a slow link may still beat."""
    plan: Plan | None = None
    """Set for an added bot or a ghost."""
    label: str = ""
    used_hint: bool = False
    has_moved: bool = False
    """As far as is known: see idling.py."""
    is_out: bool = False
    """Its player has been thrown out, so it has no name and no lane."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Race:
    id: str
    deal: Deal
    kind: Kind
    rules: Rules
    starts_at: Millis
    ends_at: Millis
    seats: tuple[Seat, ...]
    expected: tuple[str, ...] = ()
    """Racers who were away at the start. The race does not wait for them."""
    longest_head_start: int = 0
    """In seconds. It may belong to someone who is still expected."""
    fresh_deal: bool = False
    """Nobody chose it or has played it."""
    first_move_ms: int | None = None
    """In a match: how long the race stays open for someone who has not moved."""
    only_idle_left: bool = False
    paused_at: Millis | None = None
    is_pause_assumed: bool = False
    """The player went without a word, and may be playing on with no connection."""
    has_doubtful_time: bool = False
    """Some time was left out that the server cannot vouch for, so this sets no best."""
    resumed_at: Millis = 0
    """When the latest pause ended."""
    most_owed_ms: int = 0
    """Nobody's playing time is further behind the clock than this."""
    closed_at: Millis | None = None
    """Once set, no move can be stored, and the records are safe to score."""
    results: tuple[Racer, ...] | None = None
    """By seat."""

    def game(self, record: Iterable[str] = ()) -> Game:
        return self.rules.game(self.deal.deck, record)

    def delayed(self, by_ms: int) -> Self:
        """Each move is timed from the start, so no record holds the delay."""
        seats = tuple(replace(seat, opens_at=seat.opens_at + by_ms) for seat in self.seats)
        starts_at, ends_at = self.starts_at + by_ms, self.ends_at + by_ms
        return replace(self, starts_at=starts_at, ends_at=ends_at, seats=seats)

    def seat_of(self, player: str) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.player == player), None)

    def with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))


@dataclass(frozen=True, slots=True, kw_only=True)
class Upcoming:
    starts_at: Millis
    races: int
    rules: Rules | None = None
    short_notice: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class MadeUpName:
    name: str
    is_singled_out: bool = False
    """The host replaced this one name, so it stays when the others get theirs back."""


@dataclass(frozen=True, slots=True, weakref_slot=True, kw_only=True)
class Room:
    code: str
    kind: Kind = field(default_factory=Friends)
    group: str | None = None
    host: str
    stand_in: str | None = None
    rules: Rules = field(default_factory=Rules)
    rules_before_party: Rules | None = None
    has_owners_rules: bool = False
    """Whether its group's owner was the last to change the rules."""
    deal_source: DealSource = "fresh"
    chosen_deal: Deal | None = None
    members: dict[str, Member]
    """By player, in order of arrival."""
    departed: dict[str, int] = field(default_factory=dict)
    """The points of those who were members, for when they come back."""
    removed: tuple[str, ...] = ()
    """One who is still a member is finishing a race, muted."""
    is_locked: bool = False
    pauses_when_away: bool = False
    """Its one player has had it open in a client that can show a pause."""
    race: Race | None = None
    """The latest race, running or ended."""
    match: Match | None = None
    """Running, or ended with no race started since."""
    next_match: MatchChoice | None = None
    """What the lobby shows, and the host or the votes will start. None is one race at a time."""
    teams: Teams | None = None
    """For the running match, or else the next."""
    made_up: dict[str, MadeUpName] = field(default_factory=dict)
    """By player. Show nobody a member's or a seat's own name: ask `name_of` or `labels_of`."""
    made_up_language: NameLanguage | None = None
    """Set while every player is given a made-up name."""
    waits_until: Millis | None = None
    """While the match's next race waits for players who are away."""
    finding_deal_until: Millis | None = None
    """While a start waits for its deal. It runs out, so a start that dies leaves nothing behind."""
    upcoming: Upcoming | None = None
    """A copy of its group's next scheduled match, for the lobby and the TV."""
    tvs: dict[str, Millis] = field(default_factory=dict)
    """When each TV's socket came. A TV that finds itself dropped connects again."""
    known_tvs: tuple[str, ...] = ()
    """The tabs of the latest TVs to be let in, which may come back while the room is locked."""

    @property
    def planned_rules(self) -> Rules:
        planned = self.upcoming.rules if self.upcoming else None
        return planned or (self.rules if self.has_owners_rules else Rules())

    @property
    def mode(self) -> Mode:
        return self.kind.mode

    @property
    def acting_host(self) -> str:
        return self.stand_in or self.host

    @property
    def is_racing(self) -> bool:
        return self.race is not None and self.race.results is None

    @property
    def running_match(self) -> Match | None:
        return self.match if self.match and self.match.ended_at is None else None

    @property
    def scheduled_match(self) -> Match | None:
        match = self.running_match
        return match if match and match.scheduled else None

    @property
    def is_party(self) -> bool:
        """Whether one is on, or else is next."""
        match = self.running_match or self.next_match
        return match is not None and match.party

    @property
    def awaits_settling(self) -> bool:
        return self.race is not None and self.race.closed_at is not None and self.is_racing

    @property
    def has_people(self) -> bool:
        return any(member.socket for member in self.members.values())

    @property
    def nodes(self) -> set[str]:
        """Those that must hear of a change."""
        sockets = [*(member.socket for member in self.members.values()), *self.tvs]
        return {node_of(socket) for socket in sockets if socket}

    def member(self, player: str) -> Member:
        if player not in self.members:
            raise Refused(Reason.NOT_IN_ROOM)
        return self.members[player]

    def remembers(self, player: str) -> bool:
        """Whether they are in the room, have been lately, or have a seat in its race."""
        if player in self.members or player in self.departed:
            return True
        return self.race is not None and self.race.seat_of(player) is not None

    def name_of(self, who: Member | Seat) -> str:
        """A deleted player has no name, not even a made-up one."""
        made_up = self.made_up.get(who.player)
        return made_up.name if made_up and who.name else who.name

    def with_name_noted(self, member: Member) -> Self:
        """`with_member`, for one whose name may be new here."""
        known = self.members.get(member.player)
        if known is None or known.name != member.name:
            newest = max((it.newness for it in self.members.values()), default=0)
            member = replace(member, newness=newest + 1)
        return self.with_member(member)

    def with_member(self, member: Member) -> Self:
        return replace(self, members=self.members | {member.player: member})

    def without_member(self, player: str) -> Self:
        members = dict(self.members)
        member = members.pop(player, None)
        if member is None or member.level:
            return replace(self, members=members)
        departed = [*self.departed.items(), (player, member.points)][-MOST_REMEMBERED:]
        return replace(self, members=members, departed=dict(departed))

    def rules_met_by(self, player: str) -> list[Rules]:
        """The running race's. Else the next one's, and those of a table that is still theirs."""
        if self.race and self.is_racing:
            return [self.race.rules]
        if self.race and self.race.seat_of(player) is not None:
            return [self.race.rules, self.rules]
        return [self.rules]

    def running_race(self, race_id: str) -> Race:
        if self.race is None:
            raise Refused(Reason.NO_RACE)
        if self.race.id != race_id or self.race.closed_at is not None:
            raise Refused(Reason.RACE_OVER)
        return self.race

    def check_host(self, player: str) -> None:
        if player != self.acting_host:
            raise Refused(Reason.NOT_HOST)

    def check_host_of_many(self, player: str) -> None:
        self.check_host(player)
        if self.mode.is_solo:
            raise Refused(Reason.ROOM_PRIVATE)

    def check_unscheduled(self) -> None:
        """A scheduled match counts in a season, so no host may tilt it."""
        if self.scheduled_match:
            raise Refused(Reason.MATCH_SCHEDULED, "it has fresh deals, no help and all its races")

    def check_may_race_again(self) -> None:
        if isinstance(self.kind, Try):
            raise Refused(Reason.ROOM_PRIVATE, f"another game starts with play_{self.kind.name}")
        if isinstance(self.kind, Rival):
            raise Refused(Reason.ROOM_PRIVATE, "the next rival comes with race_rival")
