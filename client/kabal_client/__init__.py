"""The Python SDK for Kabal. The names exported here are public; submodules are not."""

from kabal_client.api import Api, open_api
from kabal_client.player import Player, connect
from kabal_protocol import Card, Move, View
from kabal_protocol.api.analysis import Analysis, Moment, Pace, Split, UsualPace, WinnersPace
from kabal_protocol.api.basics import SignedIn
from kabal_protocol.api.boards import BoardEntry, BoardPage
from kabal_protocol.api.challenges import (
    ChallengePage,
    ChallengeStanding,
    ChallengeSummary,
    Lane,
    Person,
    RunningScore,
)
from kabal_protocol.api.daily import Attempt, Calendar, CalendarDay, DailyDay
from kabal_protocol.api.groups import GroupMember, GroupPage, Newcomer
from kabal_protocol.api.matches import MatchPage, MatchScore, MatchStanding, PastMatch, TeamStanding
from kabal_protocol.api.news import NewsItem
from kabal_protocol.api.players import (
    Badge,
    Devices,
    GroupSummary,
    MyData,
    Outcome,
    PastRace,
    PastRaces,
    PlayerPage,
    RatingPoint,
    Rival,
    Streak,
)
from kabal_protocol.api.practice import HeldDeal, PracticeGame
from kabal_protocol.api.races import EndedRace, RecordedResult
from kabal_protocol.api.review import Mistake, Review
from kabal_protocol.api.schedule import GroupSchedule, ScheduledMatch
from kabal_protocol.api.seasons import (
    Champion,
    SeasonLine,
    SeasonMatch,
    SeasonPage,
    SeasonStanding,
    SeasonSummary,
    Title,
)
from kabal_protocol.api.statistics import BoardPlace, DifficultyStats, LatestGame, Stats, Tally
from kabal_protocol.api.ways_back import Answer, Asked, ShortCode
from kabal_protocol.causes import Cause
from kabal_protocol.reasons import Reason, Refused
from kabal_protocol.wire.events import (
    Ack,
    Clock,
    Left,
    LinkState,
    MemberState,
    MoveRefused,
    Progress,
    RaceState,
    Reaction,
    RoomState,
    SeatState,
    StoreState,
    TableState,
)
from kabal_protocol.wire.matches import MatchChoice, MatchState, UpcomingMatch
from kabal_protocol.wire.shapes import Counting, Hint, Result, Rules, Standing

__all__ = [
    "Ack",
    "Analysis",
    "Answer",
    "Api",
    "Asked",
    "Attempt",
    "Badge",
    "BoardEntry",
    "BoardPage",
    "BoardPlace",
    "Calendar",
    "CalendarDay",
    "Card",
    "Cause",
    "ChallengePage",
    "ChallengeStanding",
    "ChallengeSummary",
    "Champion",
    "Clock",
    "Counting",
    "DailyDay",
    "Devices",
    "DifficultyStats",
    "EndedRace",
    "GroupMember",
    "GroupPage",
    "GroupSchedule",
    "GroupSummary",
    "HeldDeal",
    "Hint",
    "Lane",
    "LatestGame",
    "Left",
    "LinkState",
    "MatchChoice",
    "MatchPage",
    "MatchScore",
    "MatchStanding",
    "MatchState",
    "MemberState",
    "Mistake",
    "Moment",
    "Move",
    "MoveRefused",
    "MyData",
    "Newcomer",
    "NewsItem",
    "Outcome",
    "Pace",
    "PastMatch",
    "PastRace",
    "PastRaces",
    "Person",
    "Player",
    "PlayerPage",
    "PracticeGame",
    "Progress",
    "RaceState",
    "RatingPoint",
    "Reaction",
    "Reason",
    "RecordedResult",
    "Refused",
    "Result",
    "Review",
    "Rival",
    "RoomState",
    "Rules",
    "RunningScore",
    "ScheduledMatch",
    "SeasonLine",
    "SeasonMatch",
    "SeasonPage",
    "SeasonStanding",
    "SeasonSummary",
    "SeatState",
    "ShortCode",
    "SignedIn",
    "Split",
    "Standing",
    "Stats",
    "StoreState",
    "Streak",
    "TableState",
    "Tally",
    "TeamStanding",
    "Title",
    "UpcomingMatch",
    "UsualPace",
    "View",
    "WinnersPace",
    "connect",
    "open_api",
]
