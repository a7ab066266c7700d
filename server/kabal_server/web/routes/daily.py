"""Looking at the daily. Playing it goes through the websocket."""

from typing import Annotated

from aiohttp import web
from pydantic import BaseModel, Field

from kabal_server.results.boards.query import begun_day
from kabal_server.web.calls import floors_of, query_of, reply, visitor_id

routes = web.RouteTableDef()


class _MonthQuery(BaseModel):
    month: Annotated[str, Field(pattern="^[0-9]{4}-(0[1-9]|1[0-2])$")] | None = None


@routes.get("/api/daily/calendar")
async def calendar(request: web.Request) -> web.Response:
    """Gives the `Calendar` of this month, or of `month=YYYY-MM`."""
    floors, month = floors_of(request), query_of(request, _MonthQuery).month
    today = floors.contests.daily.today()
    first = begun_day(f"{month}-01", today) if month else today.replace(day=1)
    return reply(await floors.contests.calendar.month(first, await visitor_id(request)))


@routes.get("/api/daily")
@routes.get("/api/daily/{day}")
async def one_day(request: web.Request) -> web.Response:
    """Gives the `DailyDay` of today or a past day. Looking starts no try."""
    floors = floors_of(request)
    today = floors.contests.daily.today()
    day = begun_day(request.match_info.get("day", str(today)), today)
    return reply(await floors.contests.calendar.day(day, await visitor_id(request)))
