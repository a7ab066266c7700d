"""Races, boards, the daily and challenges."""

import random
from datetime import date
from typing import Any

from kabal_client.api.calls import Calls
from kabal_client.arguments import checked, id_in, known_rules
from kabal_protocol.api.analysis import Analysis
from kabal_protocol.api.boards import BoardName, BoardPage, Period
from kabal_protocol.api.challenges import ChallengePage, Lane, Lanes
from kabal_protocol.api.daily import Calendar, DailyDay
from kabal_protocol.api.matches import MatchPage
from kabal_protocol.api.news import News, NewsItem
from kabal_protocol.api.practice import MOST_DEALS_AT_ONCE, Stock
from kabal_protocol.api.races import EndedRace
from kabal_protocol.api.review import Review
from kabal_protocol.rules import Draw
from kabal_protocol.wire.shapes import Difficulty, Grade, Rules


class GameCalls(Calls):
    async def race(self, race: str) -> EndedRace:
        """An ended race, which is also its replay."""
        return await self._call("GET", self._url("races", race), EndedRace)

    async def match(self, match: str) -> MatchPage:
        """A match with its table, running or ended."""
        return await self._call("GET", self._url("matches", match), MatchPage)

    async def analysis(self, race: str, seat: int) -> Analysis:
        """Where the time went in one seat's game."""
        return await self._call("GET", self._url("races", race, "analysis", seat), Analysis)

    async def review(self, race: str, seat: int) -> Review:
        """The move that lost one seat's game, and a way to win."""
        return await self._call("GET", self._url("races", race, "review", seat), Review)

    async def board(
        self,
        name: BoardName,
        *,
        period: Period | None = None,
        difficulty: Difficulty | None = None,
        undo: bool | None = None,
        draw: Draw | None = None,
        day: date | str | None = None,
        offset: int | None = None,
        limit: int | None = None,
        around: str | None = None,
    ) -> BoardPage:
        """A page of a board. `around` is the id of a player to put in its middle."""
        await self._check_offered(draw)
        narrowed = {"period": period, "difficulty": difficulty, "undo": undo, "draw": draw}
        url = self._url(
            "leaderboards", name, **narrowed, day=day, offset=offset, limit=limit, around=around
        )
        return await self._call("GET", url, BoardPage)

    async def board_csv(self, name: BoardName, **narrowed: object) -> str:
        """A board for a spreadsheet, narrowed as in `board`."""
        await self._check_offered(narrowed.get("draw"))
        url = self._url("leaderboards", f"{name}.csv", **narrowed)
        return (await self._fetch("GET", url)).decode("utf-8-sig")

    async def daily(self, day: date | str | None = None) -> DailyDay:
        """Today, or a past day. Looking starts no attempt."""
        url = self._url("daily", day) if day else self._url("daily")
        return await self._call("GET", url, DailyDay)

    async def calendar(self, month: str | None = None) -> Calendar:
        """This month, or one written as YYYY-MM."""
        return await self._call("GET", self._url("daily", "calendar", month=month), Calendar)

    # Challenges

    async def create_challenge(
        self, group: str | None = None, hours: int = 24, **rules: Any
    ) -> ChallengePage:
        """A fresh deal for a link or group, with `time_limit`, `difficulty`, `undo` and `draw`."""
        asked = {
            "group": group and id_in(group),
            "hours": hours,
            "rules": dict(checked(Rules, known_rules(rules))),
        }
        await self._check_offered(rules.get("draw"))
        return await self._call("POST", self._url("challenges"), ChallengePage, **asked)

    async def challenge(self, challenge: str) -> ChallengePage:
        """A challenge with its table, by its id or its link. Looking starts no try."""
        return await self._call("GET", self._url("challenges", id_in(challenge)), ChallengePage)

    async def challenge_back(self, challenge: str) -> ChallengePage:
        """A new deal for the same players, or the one that another of them has sent back."""
        url = self._url("challenges")
        return await self._call("POST", url, ChallengePage, back=id_in(challenge))

    async def close_challenge(self, challenge: str) -> ChallengePage:
        """As its maker, let no more tries begin."""
        url = self._url("challenges", id_in(challenge), "close")
        return await self._call("POST", url, ChallengePage)

    async def practice_deck(self, difficulty: Grade = "easy", *, draw: Draw = 3) -> list[str]:
        """All the cards of a deal that can be won, to play by yourself. It is never a race's."""
        url = self._url("practice", "stock")
        wish = {"difficulty": difficulty, "draw": draw, "count": MOST_DEALS_AT_ONCE}
        return random.choice((await self._call("POST", url, Stock, **wish)).deals).deck

    async def news(self) -> list[NewsItem]:
        """What waits for this player, who beat them, and what their groups do. Newest first."""
        return (await self._call("GET", self._url("me", "news"), News)).items

    async def lanes(self, room: str) -> list[Lane]:
        """The earlier tries to run beside this player's, by the code of its room."""
        return (await self._call("GET", self._url("rooms", room, "lanes"), Lanes)).lanes
