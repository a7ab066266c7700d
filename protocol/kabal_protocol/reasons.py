"""Why something was refused, as stable codes that each client words for its player."""

from collections.abc import Iterable
from enum import StrEnum, auto

from kabal_protocol.causes import Cause


class Reason(StrEnum):
    # The rules
    UNREADABLE_MOVE = auto()
    CARD_NOT_SEEN = auto()
    CARD_COVERED = auto()
    ALREADY_THERE = auto()
    ONLY_KING_ON_EMPTY_COLUMN = auto()
    NEEDS_OTHER_COLOUR_ONE_HIGHER = auto()
    FOUNDATION_STARTS_WITH_ACE = auto()
    FOUNDATION_RISES_BY_ONE = auto()
    NOTHING_TO_DRAW = auto()
    NOTHING_TO_UNDO = auto()
    UNDO_OFF = auto()

    # A race
    NO_RACE = auto()
    NOT_STARTED = auto()
    RACE_RUNNING = auto()
    RACE_OVER = auto()
    NO_SEAT = auto()
    SEAT_TAKEN = auto()
    ALREADY_FINISHED = auto()
    OUT_OF_TURN = auto()
    TOO_MANY_MOVES = auto()
    HINTS_OFF = auto()
    TABLES_HIDDEN = auto()
    CANNOT_PAUSE = auto()
    BAD_TICKET = auto()

    # A room
    NO_SUCH_ROOM = auto()
    NOT_IN_ROOM = auto()
    NOT_HOST = auto()
    ROOM_FULL = auto()
    ROOM_PRIVATE = auto()
    ROOM_LOCKED = auto()
    REMOVED = auto()
    CANNOT_HOST = auto()
    NO_RACERS = auto()
    BAD_DECK = auto()
    BAD_SEED = auto()
    MATCH_RUNNING = auto()
    MATCH_SCHEDULED = auto()

    # Days, replays, boards and groups
    NO_SUCH_DAY = auto()
    NO_SUCH_RACE = auto()
    NO_SUCH_MATCH = auto()
    NO_SUCH_TEAM = auto()
    NO_SUCH_CHALLENGE = auto()
    CHALLENGE_CLOSED = auto()
    CHALLENGE_FULL = auto()
    NO_SUCH_BOARD = auto()
    NO_SUCH_GROUP = auto()
    BAD_WEBHOOK = auto()
    BAD_PUSH_ADDRESS = auto()
    NO_SUCH_SEASON = auto()
    BAD_SEASON = auto()
    SEASON_OVER = auto()
    TIME_HAS_PASSED = auto()
    SCHEDULE_FULL = auto()
    NOT_IN_GROUP = auto()
    NOT_OWNER = auto()
    GROUP_FULL = auto()
    DEAL_STILL_SECRET = auto()

    # Players
    NO_SUCH_PLAYER = auto()
    BAD_TOKEN = auto()
    BAD_LINK = auto()
    NO_SUCH_REQUEST = auto()
    CANNOT_MERGE = auto()
    NO_BACKUP = auto()
    BANNED = auto()
    NOT_INVITED = auto()
    NOT_OPERATOR = auto()
    NAME_EMPTY = auto()
    NAME_INVISIBLE = auto()
    NAME_TOO_LONG = auto()
    NAME_CHANGES_DIRECTION = auto()
    NAME_HAS_CONTROL_CHARACTER = auto()

    # The connection
    BAD_FRAME = auto()
    BAD_MESSAGE = auto()
    UNKNOWN_TYPE = auto()
    UNKNOWN_VERSION = auto()
    UPGRADE_FOR_DRAW_ONE = auto()
    HELLO_FIRST = auto()
    WRONG_ORIGIN = auto()
    NOT_FOUND = auto()

    # Limits and faults
    TOO_FAST = auto()
    TOO_MANY_CONNECTIONS = auto()
    TOO_MANY_PLAYERS = auto()
    TOO_MANY_ROOMS = auto()
    TOO_MANY_GROUPS = auto()
    TOO_MANY_CHALLENGES = auto()
    TOO_MANY_SEASONS = auto()
    TOO_MANY_TVS = auto()
    TOO_MANY_OPERATORS = auto()
    TOO_MANY_GUESSES = auto()
    BUSY = auto()
    STORE_AWAY = auto()
    SERVER_FAULT = auto()


PASSING = (
    Reason.BUSY,
    Reason.SERVER_FAULT,
    Reason.STORE_AWAY,
    Reason.TOO_FAST,
    Reason.TOO_MANY_CONNECTIONS,
)
"""Refusals that the next try may not meet, so a client that had a connection tries again."""


class Refused(Exception):
    """A refusal. `reason` is a stable code; `detail` is English for a programmer.

    `causes` say what `detail` does in a form that can be worded for a player.
    """

    def __init__(self, reason: str, detail: str = "", causes: Iterable[Cause] = ()) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail
        self.causes = [*causes]

    def __str__(self) -> str:
        return f"{self.reason}: {self.detail}" if self.detail else str(self.reason)


class IllegalMove(Refused, ValueError):
    """A move that the rules do not allow."""
