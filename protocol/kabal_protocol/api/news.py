"""What a player should hear of. Nothing here holds a card."""

from typing import Literal

from kabal_protocol.wire.shapes import Millis, Shape

NewsKind = Literal[
    "challenge_waits",
    "beaten",
    "challenge_played",
    "challenge_closed",
    "match_soon",
    "room_has_people",
]


class NewsItem(Shape):
    """The latest about one challenge, planned match or group's room."""

    kind: NewsKind
    """`beaten` outlasts the close. `challenge_played` is for a maker who is not beaten."""
    link: str
    """The path of its page, such as `/c/ID`."""
    at: Millis
    """When it became news."""
    topic: str
    """The same for all news of one thing. A list has one item for each."""
    key: str
    """Changes when there is something new to tell."""
    who: str | None = None
    """Who challenged, beat you, played, won or came first to the room. Null if you, or nobody."""
    group_name: str | None = None
    """Set if it concerns a group of yours."""
    is_yours: bool = False
    """Whether you made the challenge. If it waits, `who` is then the first to have played."""
    is_own_doing: bool = False
    """You brought it about, by making or closing the challenge, so it is not pushed."""
    by_cards: int | None = None
    """For `beaten`: how many more cards they put up."""
    by_ms: int | None = None
    """For `beaten` with as many cards: how much sooner."""
    rank: int | None = None
    """Your place in a challenge."""
    others: int = 0
    """How many are in the room besides `who`."""
    starts_at: Millis | None = None
    """For `match_soon`."""


class News(Shape):
    """A player's news from the last week."""

    items: list[NewsItem]
    """Newest first."""
