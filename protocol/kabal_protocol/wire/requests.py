"""What a client sends."""

from typing import Annotated, Literal

from pydantic import Field

from kabal_protocol.wire.matches import MOST_TEAMS, MatchChoice
from kabal_protocol.wire.shapes import (
    BotLevel,
    ChosenDraw,
    DealSource,
    Emoji,
    NameLanguage,
    Role,
    Rules,
    StrictShape,
)

Id = Annotated[str, Field(max_length=64)]
Count = Annotated[int, Field(ge=0, lt=2**31)]


class DealChoice(StrictShape):
    """Where the next race's deal comes from. After that race, deals are fresh again."""

    source: DealSource = "fresh"
    """`seed` and `deck` take the `text`, and `repeat` is the room's latest deal."""
    text: str = ""
    """The typed seed or the pasted deck."""


class Hello(StrictShape):
    """The first message on a socket. A token resumes a player; without one, a name makes one."""

    type: Literal["hello"] = "hello"
    version: int
    """The protocol's version, which is 1."""
    tab: Annotated[str, Field(min_length=1, max_length=64)]
    """Made up once by each tab or program, and the same on all its reconnections."""
    token: str | None = None
    """Resumes a player."""
    name: str | None = None
    """Makes a new player, when there is no token."""
    bot: bool = False
    """Programs say true. The player is then labelled, and off the leaderboards for good."""
    features: list[Id] = Field(default_factory=list, max_length=64)
    """The features that the client understands. Unknown names are ignored."""
    invite: str | None = None
    """A private server asks it of a new player."""


class TvHello(StrictShape):
    """In place of `hello`: the socket shows one room, has no player, and sends nothing more."""

    type: Literal["tv_hello"] = "tv_hello"
    version: int
    """The protocol's version, which is 1."""
    code: Id
    invite: str | None = None
    """A private server asks for this, or else for any player's `token`."""
    token: str | None = None
    """Any player's. A locked room asks for that of someone who may come in."""
    tab: Id | None = None
    """Made up once by each TV. A room that was locked since lets it back in by this."""
    features: list[Id] = Field(default_factory=list, max_length=64)
    """As in `hello`."""


class PlayMove(StrictShape):
    """Answered by `ack`, by `move_refused`, or by a `table` that holds the move."""

    type: Literal["move"] = "move"
    race: Id
    number: Annotated[int, Field(ge=1, lt=2**31)]
    """1 for the first move of the record."""
    move: str
    """In the notation, such as `AS>F`."""


class Request(StrictShape):
    """Each takes an integer `id` of your choice, and gets one `done` or `refused` with it."""

    id: Count = 0


class Ping(Request):
    """Asks for the server's time, which comes in `done.now`."""

    type: Literal["ping"] = "ping"


class CreateRoom(Request):
    """Opens a room, with you as its host."""

    type: Literal["create_room"] = "create_room"
    rules: Rules = Rules()
    deal: DealChoice = DealChoice()
    """The first race's deal."""


class Practise(Request):
    """Opens a room for one, with hints, and deals at once."""

    type: Literal["practise"] = "practise"
    rules: Rules = Rules(time_limit=7200)
    """Left out, the game has two hours."""
    deal: DealChoice = DealChoice()
    """A fresh one, unless this says otherwise."""


class PlayDaily(Request):
    """Starts or resumes today's first try, which has 30 minutes. Later tries are practice."""

    type: Literal["play_daily"] = "play_daily"
    day: Id | None = None
    """A past day to practise, as YYYY-MM-DD."""


class PlayChallenge(Request):
    """Starts or resumes your one try at a challenge. Later games on its deal are practice."""

    type: Literal["play_challenge"] = "play_challenge"
    challenge: Id
    """The challenge's id."""


class RaceGhost(Request):
    """Races the game that was recorded in one seat of an ended race."""

    type: Literal["race_ghost"] = "race_ghost"
    race: Id
    seat: Count


class RaceRival(Request):
    """Deals against a ghost or a bot at your pace, in a `ghost` room with `race.rival` set."""

    type: Literal["race_rival"] = "race_rival"
    draw: ChosenDraw = 3
    """The rival and your pace come from games under this rule."""


class Join(Request):
    """Enters a room. A player who joins after the countdown has no seat until `take_seat`."""

    type: Literal["join"] = "join"
    code: Id
    role: Role | None = None
    """Left out, a newcomer races and a member stays as before."""
    reconnect: bool = False
    """True after a lost connection: the seat then stays with any newer tab."""


class Leave(Request):
    """Gives up any unfinished race. The room keeps the points of its latest 500 leavers."""

    type: Literal["leave"] = "leave"


class Configure(Request):
    """For the host: sets the next race's rules or deal."""

    type: Literal["configure"] = "configure"
    rules: Rules | None = None
    deal: DealChoice | None = None
    """Left out, it stays as it is."""


class GiveHelp(Request):
    """For the host: gives a player hints or a head start, which makes the race unranked."""

    type: Literal["give_help"] = "give_help"
    player: Id
    hints: bool = False
    """Whether they may ask for hints."""
    head_start: Annotated[int, Field(ge=0, le=300)] = 0
    """In seconds."""


class AddBot(Request):
    """For the host: adds one of up to 8 bots."""

    type: Literal["add_bot"] = "add_bot"
    level: BotLevel = "regular"
    """How well and how fast it plays."""


class Remove(Request):
    """For the host: puts a player out. Outside a party, a racer is muted until the race ends.

    A group's member can always come back into the group's room.
    """

    type: Literal["remove"] = "remove"
    player: Id


class Readmit(Request):
    """For the host: undoes a `remove`."""

    type: Literal["readmit"] = "readmit"
    player: Id


class HandOver(Request):
    """For the host: makes a player who is here the host.

    A stand-in hands over only until the host is back.
    """

    type: Literal["hand_over"] = "hand_over"
    player: Id


class Lock(Request):
    """For the host: keeps out those who have not been in the room, but for its group's members."""

    type: Literal["lock"] = "lock"
    locked: bool = True
    """False opens the room again."""


class ReplaceName(Request):
    """For the host: gives one player a made-up name in this room, its races and its matches."""

    type: Literal["replace_name"] = "replace_name"
    player: Id
    language: NameLanguage | None = "en"
    """Null undoes it."""


class MakeUpNames(Request):
    """For the host: gives every player a made-up name in this room, latecomers too."""

    type: Literal["make_up_names"] = "make_up_names"
    language: NameLanguage | None = "en"
    """Null undoes it, but for the names that `replace_name` gave."""


class Start(Request):
    """For the host: starts a race, or forces a rematch."""

    type: Literal["start"] = "start"
    after: Id | None = None
    """The id of the room's latest race, if any. With another value nothing starts."""


class ChooseMatch(Request):
    """For the host: shows the lobby a match, which the votes for a rematch will then start."""

    type: Literal["choose_match"] = "choose_match"
    match: MatchChoice | None = None
    """Becomes the room's `next_match`. A party sets the room's rules, until it is unchosen."""


class SetTeam(Request):
    """For the host: moves a racer to another team, with any points that they have in the match."""

    type: Literal["set_team"] = "set_team"
    player: Id
    team: Annotated[int, Field(ge=1, le=MOST_TEAMS)]
    """From 1."""


class StartMatch(Request, MatchChoice):
    """For the host: starts a match and its first race. Later races start as any other does."""

    type: Literal["start_match"] = "start_match"
    after: Id | None = None
    """As in `start`."""


class EndMatch(Request):
    """For the host: ends a match early. A running race goes on outside it."""

    type: Literal["end_match"] = "end_match"
    match: Id
    """The match's id."""


class Rematch(Request):
    """Votes for another race, which starts when all who are here or `awaited` have voted."""

    type: Literal["rematch"] = "rematch"
    after: Id
    """The id of the race that has ended."""


class WithdrawVote(Request):
    """Takes back a `rematch`."""

    type: Literal["withdraw_vote"] = "withdraw_vote"


class LastMinute(Request):
    """For the host, or the owner of the room's group: ends the race within a minute."""

    type: Literal["last_minute"] = "last_minute"
    race: Id


class TakeSeat(Request):
    """Joins a running race, unranked. A watcher is a player from then on."""

    type: Literal["take_seat"] = "take_seat"
    race: Id


class GiveUp(Request):
    """Ends your game, at any time after the countdown. Your cards up still count."""

    type: Literal["give_up"] = "give_up"
    race: Id


class Pause(Request):
    """Stops the clock of a race whose `can_pause` is true, until `resume`, a move or a hint."""

    type: Literal["pause"] = "pause"
    race: Id
    at: Annotated[int, Field(ge=0, lt=2**53)] | None = None
    """When the player stopped. Used if over 2 s ago, and the game then sets no best time."""


class Resume(Request):
    """Ends a pause."""

    type: Literal["resume"] = "resume"
    race: Id


class AskHint(Request):
    """Asks for a hint, which comes in `done.hint`."""

    type: Literal["hint"] = "hint"
    race: Id


class SeeTable(Request):
    """Asks for another seat's table in `done.table`, once you have finished an unranked race.

    A party shows none.
    """

    type: Literal["see_table"] = "see_table"
    race: Id
    seat: Count


class React(Request):
    """Sends a reaction to the room."""

    type: Literal["react"] = "react"
    emoji: Emoji
    """What the others see."""


AnyRequest = (
    Ping
    | CreateRoom
    | Practise
    | PlayDaily
    | PlayChallenge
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
    | ReplaceName
    | MakeUpNames
    | Start
    | ChooseMatch
    | SetTeam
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
