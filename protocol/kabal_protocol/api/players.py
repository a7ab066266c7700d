"""A player's public page, and what players may do with their own data."""

from typing import Literal

from pydantic import Field

from kabal_protocol.api.matches import PastMatch
from kabal_protocol.api.practice import PracticeGame
from kabal_protocol.api.races import EndedRace
from kabal_protocol.api.seasons import Title
from kabal_protocol.wire.shapes import Millis, RoomKind, Rules, Shape, StrictShape, Unranked


class Naming(StrictShape):
    """A name for a player or a group."""

    name: str
    """As it was typed."""


class NewPlayer(Naming):
    """Who is signing up."""

    bot: bool = False
    """Programs say true. The player is then labelled, and off the leaderboards for good."""


class Outcome(Shape):
    """How one seat did in one race."""

    race: str
    seat: int
    rules: Rules
    place: int | None
    """As on the results screen, except in a `PastRace` that is `struck`."""
    won: bool
    cards: int
    """The most cards that were up at any moment."""
    time_ms: int | None
    """Playing time, from the start until that many were first up."""
    credit_ms: int = 0
    """What was taken off that time for a slow link."""
    moves: int
    """How many moves the record has."""
    undos: int
    """How many of them are undos."""
    restarts: int
    """How many of them are restarts."""


class PastRace(Shape):
    """An ended race in a list."""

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
    """When it began."""
    racers: int
    """How many took part."""
    winners: list[str]
    """The names in first place. A deleted player's is empty."""
    winner_labels: list[str] = Field(default_factory=list)
    """The same, with the numbers that tell namesakes apart."""
    rival: bool = False
    """Against a ghost or a bot that the server chose."""
    struck: bool = False
    """A result in it is struck or a banned player's. That has no place, and the others move up."""
    best: Outcome | None = None
    """Of the first of the winners."""
    own: Outcome | None
    """Of the player whose page this is or, in a group, of the asking player."""


class PastRaces(Shape):
    """Up to 20 races of a longer list."""

    total: int
    """How many the whole list has."""
    offset: int
    """How many come before these."""
    races: list[PastRace]
    """Newest first."""


class Streak(Shape):
    """Days on which the first attempt at the daily got a card up."""

    current: int
    """Today does not break it until today is over."""
    longest: int
    """The most days in a row that there have been."""
    days_played: int
    """All such days."""


class Badge(Shape):
    """A month in which the player has won the daily of every day."""

    month: str
    """YYYY-MM."""
    won_later: int
    """How many of its days were not won at the first attempt."""


class RatingPoint(Shape):
    """A rating after one race."""

    at: Millis
    """The race's moment."""
    rating: int
    """As it is shown."""


class Rival(Shape):
    """How often the page's player was placed ahead of, behind and level with this one."""

    player: str
    name: str
    label: str
    ahead: int
    """Races in which the page's player was ahead."""
    behind: int
    """Races in which they were behind."""
    level: int
    """Races in which the two tied."""


class PlayerPage(Shape):
    """What anyone may see of a player."""

    player: str
    name: str
    label: str = ""
    bot: bool
    """Whether this is a program."""
    ranked_races: int
    """Ranked races of two or more people, from which `wins`, `rating` and `rivals` come."""
    wins: int
    """First places."""
    rating: int | None
    """Null until they have been rated."""
    ratings: list[RatingPoint]
    """The rating after each of the latest 300 races, oldest first."""
    best_times: list[Outcome]
    """Draw three's fastest win for each difficulty, with and without undo, fastest first."""
    draw_one_times: list[Outcome] = Field(default_factory=list)
    """The same for draw one."""
    streak: Streak
    """At the daily deal."""
    rivals: list[Rival]
    """The 50 people met most often in ranked races of up to 32, most often first."""
    past: PastRaces
    """Their latest races."""
    matches: list[PastMatch] = Field(default_factory=list)
    """The latest 20 that have ended, newest first."""
    titles: list[Title] = Field(default_factory=list)
    """The seasons that they have won, newest first."""
    badges: list[Badge] = Field(default_factory=list)
    """Newest first."""


class Devices(Shape):
    """The ways in which a player is signed in."""

    count: int
    """Tokens that sign in as this player, the asking one included."""
    has_link: bool
    """Whether they have a personal link."""


class RivalChoice(StrictShape):
    """The player's choice under "Let others race my ghost"."""

    offer_runs: bool
    """Whether others may get the player's recorded wins as their rival."""


class PersonalLink(Shape):
    """A link that signs a device in as its player."""

    url: str
    """`/link#secret`. Only its hash is stored, so it is shown once."""
    secret: str
    """What follows its `#`."""


class LinkSecret(StrictShape):
    """A secret to be exchanged for a token."""

    secret: str
    """A personal link's secret, a short code, or the `secret` of a request for a way back."""


class GroupSummary(Shape):
    """A group in a list."""

    id: str
    """The group's id."""
    name: str
    """The group's name."""
    members: int
    """How many members it has."""
    is_owner: bool
    """Whether the asking player owns it."""


class MyData(Shape):
    """All that is kept of a player."""

    format: Literal[1] = 1
    """The version of this file's layout."""
    created_at: Millis
    """When the player was made."""
    last_visit: Millis | None = None
    """When they were last here."""
    page: PlayerPage
    """With every rating and every rival."""
    devices: Devices
    """How they are signed in."""
    offer_runs: bool = True
    """Whether others may race their ghost as a rival."""
    groups: list[GroupSummary]
    """Those that they are a member of."""
    challenges: list[str] = Field(default_factory=list)
    """The ids of the latest 200 that they made, tried or were sent back."""
    practice: PracticeGame | None = None
    """Their unfinished game on a held deal."""
    races: list[EndedRace]
    """Each holds the player's own result alone."""
