"""Looking at a match or the daily. Playing either goes through the websocket."""

from typing import Annotated

from pydantic import BaseModel, Field

from kabal_server.results.boards.query import begun_day
from kabal_server.web.calls import Call, Reply, Routes

routes = Routes()


@routes.add("GET", "/api/matches/{id}")
async def match(call: Call) -> Reply:
    """Gives the `MatchPage` of a running or ended match."""
    return await call.floors.contests.matches.page(call["id"])


class _MonthQuery(BaseModel):
    month: Annotated[str, Field(pattern="^[0-9]{4}-(0[1-9]|1[0-2])$")] | None = None


@routes.add("GET", "/api/daily/calendar")
async def calendar(call: Call) -> Reply:
    """Gives the `Calendar` of this month, or of `month=YYYY-MM`."""
    month = call.query(_MonthQuery).month
    today = call.floors.contests.daily.today()
    first = begun_day(f"{month}-01", today) if month else today.replace(day=1)
    return await call.floors.contests.calendar.month(first, await call.visitor())


@routes.add("GET", "/api/daily")
@routes.add("GET", "/api/daily/{day}")
async def one_day(call: Call) -> Reply:
    """Gives the `DailyDay` of today or a past day. Looking starts no try."""
    today = call.floors.contests.daily.today()
    day = begun_day(call.request.match_info.get("day", str(today)), today)
    return await call.floors.contests.calendar.day(day, await call.visitor())
