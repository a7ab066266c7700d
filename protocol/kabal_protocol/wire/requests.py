"""What a client sends."""

from typing import Annotated, Literal

from pydantic import Field

from kabal_protocol.wire.matches import MatchChoice
from kabal_protocol.wire.shapes import BotLevel, DealSource, Emoji, Role, Rules, StrictShape

Id = Annotated[str, Field(max_length=64)]
Count = Annotated[int, Field(ge=0, lt=2**31)]


class DealChoice(StrictShape):
    """Where the next race's deal comes from. After that race, deals are fresh again."""

    source: DealSource = "fresh"
    text: str = ""
    """The typed seed or the pasted deck."""


class Hello(StrictShape):
    """The first message on a socket. A token resumes a player; without one, a name makes one."""

    type: Literal["hello"] = "hello"
    version: int
    tab: Annotated[str, Field(min_length=1, max_length=64)]
    """Made up once by each tab or program, and the same on all its reconnections."""
    token: str | None = None
    name: str | None = None
    bot: bool = False
    features: list[Id] = Field(default_factory=list, max_length=64)
    """What the client understands beyond the first release. Unknown names are ignored."""
    invite: str | None = None
    """A private server asks it of a new player."""


class TvHello(StrictShape):
    """In place of `hello`: the socket shows one room, has no player, and sends nothing more."""

    type: Literal["tv_hello"] = "tv_hello"
    version: int
    code: Id
    invite: str | None = None
    """A private server asks for this, or else for any player's `token`."""
    token: str | None = None
    tab: Id | None = None
    """Made up once by each TV. A room that was locked since lets it back in by this."""
    features: list[Id] = Field(default_factory=list, max_length=64)


class PlayMove(StrictShape):
    """Answered by `ack`, by `move_refused`, or by a `table` that holds the move."""

    type: Literal["move"] = "move"
    race: Id
    number: Annotated[int, Field(ge=1, lt=2**31)]
    """1 for the first move of the record."""
    move: str


class Request(StrictShape):
    """Answered by one `done` or `refused` with the same id."""

    id: Count = 0


class Ping(Request):
    type: Literal["ping"] = "ping"


class CreateRoom(Request):
    type: Literal["create_room"] = "create_room"
    rules: Rules = Rules()
    deal: DealChoice = DealChoice()


class Practise(Request):
    """Opens a room for one, with hints, and deals at once."""

    type: Literal["practise"] = "practise"
    rules: Rules = Rules(time_limit=7200)
    deal: DealChoice = DealChoice()


class PlayDaily(Request):
    """Starts an attempt at a day's deal, or returns to today's unfinished first attempt."""

    type: Literal["play_daily"] = "play_daily"
    day: Id | None = None
    """A past day to practise, as YYYY-MM-DD."""


class RaceGhost(Request):
    """Races the run that was recorded in one seat of an ended race."""

    type: Literal["race_ghost"] = "race_ghost"
    race: Id
    seat: Count


class RaceRival(Request):
    """Deals at once, against a recorded run near the player's pace or else a bot at it."""

    type: Literal["race_rival"] = "race_rival"


class Join(Request):
    type: Literal["join"] = "join"
    code: Id
    role: Role | None = None
    """Left out, a newcomer races and a member stays as before."""
    reconnect: bool = False
    """True after a lost connection: the seat then stays with any newer tab."""


class Leave(Request):
    """Gives up any unfinished race. The room keeps the player's points."""

    type: Literal["leave"] = "leave"


class Configure(Request):
    type: Literal["configure"] = "configure"
    rules: Rules | None = None
    deal: DealChoice | None = None


class GiveHelp(Request):
    type: Literal["give_help"] = "give_help"
    player: Id
    hints: bool = False
    head_start: Annotated[int, Field(ge=0, le=300)] = 0
    """In seconds."""


class AddBot(Request):
    type: Literal["add_bot"] = "add_bot"
    level: BotLevel = "regular"


class Remove(Request):
    type: Literal["remove"] = "remove"
    player: Id


class Readmit(Request):
    """Undoes a `remove`."""

    type: Literal["readmit"] = "readmit"
    player: Id


class HandOver(Request):
    type: Literal["hand_over"] = "hand_over"
    player: Id


class Lock(Request):
    type: Literal["lock"] = "lock"
    locked: bool = True


class Start(Request):
    type: Literal["start"] = "start"
    after: Id | None = None
    """The room's latest race as the client knows it, so that a repeat starts nothing."""


class ChooseMatch(Request):
    """Shows the lobby what the host will start. It starts nothing."""

    type: Literal["choose_match"] = "choose_match"
    match: MatchChoice | None = None


class StartMatch(Request, MatchChoice):
    """Starts a match and its first race. Each later race starts as any other does."""

    type: Literal["start_match"] = "start_match"
    after: Id | None = None
    """As in `start`."""


class EndMatch(Request):
    type: Literal["end_match"] = "end_match"
    match: Id


class Rematch(Request):
    type: Literal["rematch"] = "rematch"
    after: Id


class WithdrawVote(Request):
    """Takes back a `rematch`."""

    type: Literal["withdraw_vote"] = "withdraw_vote"


class LastMinute(Request):
    type: Literal["last_minute"] = "last_minute"
    race: Id


class TakeSeat(Request):
    """Joins a running race, unranked."""

    type: Literal["take_seat"] = "take_seat"
    race: Id


class GiveUp(Request):
    type: Literal["give_up"] = "give_up"
    race: Id


class Pause(Request):
    """Stops the clock of an unranked game alone, until `resume`, a move or a hint."""

    type: Literal["pause"] = "pause"
    race: Id
    at: Annotated[int, Field(ge=0, lt=2**53)] | None = None
    """When the player stopped, if this had to wait. No pause begins before the latest move."""


class Resume(Request):
    type: Literal["resume"] = "resume"
    race: Id


class AskHint(Request):
    type: Literal["hint"] = "hint"
    race: Id


class SeeTable(Request):
    """A rival's table, for a racer who has finished an unranked race."""

    type: Literal["see_table"] = "see_table"
    race: Id
    seat: Count


class React(Request):
    type: Literal["react"] = "react"
    emoji: Emoji


AnyRequest = (
    Ping
    | CreateRoom
    | Practise
    | PlayDaily
    | RaceGhost
    | RaceRival
    | Join
    | Leave
    | Configure
    | GiveHelp
    | AddBot
    | Remove
    | Readmit
    | HandOver
    | Lock
    | Start
    | ChooseMatch
    | StartMatch
    | EndMatch
    | Rematch
    | WithdrawVote
    | LastMinute
    | TakeSeat
    | GiveUp
    | Pause
    | Resume
    | AskHint
    | SeeTable
    | React
)
AnyMessage = Hello | TvHello | PlayMove | AnyRequest
ClientMessage = Annotated[AnyMessage, Field(discriminator="type")]
