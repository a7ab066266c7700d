"""A look at a room from outside, and the front page, which looks at those that it remembers."""

from contextlib import suppress
from typing import Annotated

from aiohttp import web
from pydantic import BaseModel, Field

from kabal_protocol.api.basics import RoomLookup, RoomSummary
from kabal_protocol.reasons import Reason, Refused
from kabal_server.news.front_page import NOBODYS_PAGE
from kabal_server.play.rooms.codes import read_code
from kabal_server.web.calls import caller, floors_of, query_of, reply, signed_in_if_known

routes = web.RouteTableDef()


class _HomeQuery(BaseModel):
    rooms: Annotated[str, Field(pattern="^([A-Z0-9]{6}(,[A-Z0-9]{6}){0,3})?$")] = ""


@routes.get("/api/rooms/{code}")
async def look_at_room(request: web.Request) -> web.Response:
    """Gives a `RoomLookup`."""
    return reply(RoomLookup(room=await _look(request, request.match_info["code"])))


@routes.get("/api/home")
async def home(request: web.Request) -> web.Response:
    """Gives the `HomePage`, with up to four rooms named as `rooms=CODE,CODE`."""
    floors, page = floors_of(request), NOBODYS_PAGE
    if player := await signed_in_if_known(request):
        paused = await floors.play.unfinished_games.of(player.id)
        page = await floors.news.front_page.page(player, paused)
    rooms = {}
    for code in filter(None, query_of(request, _HomeQuery).rooms.split(",")):
        # Others at this address may have used up the guesses. The rest of the page is still due.
        with suppress(Refused):
            rooms[code] = await _look(request, code)
    return reply(page.model_copy(update={"rooms": rooms}))


async def _look(request: web.Request, typed: str) -> RoomSummary | None:
    floors = floors_of(request)
    try:
        # The front page asks about remembered rooms by itself, so each code counts only once.
        code = read_code(typed)
        async with floors.quotas.guessing(caller(request).address, code):
            room = await floors.play.rooms.peek(code)
    except Refused as refusal:
        if refusal.reason != Reason.NO_SUCH_ROOM:
            raise
        return None
    members = room.members.values()
    host = room.members.get(room.acting_host)
    return RoomSummary(
        code=room.code,
        host=host.name if host else "",
        racers=sum(member.role == "racer" and member.away_since is None for member in members),
        running=room.is_racing,
    )
