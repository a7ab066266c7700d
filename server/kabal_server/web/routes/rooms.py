"""A look at a room from outside, and the front page, which looks at those that it remembers."""

from contextlib import suppress
from typing import Annotated

from pydantic import BaseModel, Field

from kabal_protocol.api.basics import RoomLookup, RoomSummary
from kabal_protocol.reasons import Reason, Refused
from kabal_server.news.front_page import NOBODYS_PAGE
from kabal_server.play.rooms import lobby
from kabal_server.play.rooms.codes import read_code
from kabal_server.web.calls import Call, Reply, Routes

routes = Routes()


class _HomeQuery(BaseModel):
    rooms: Annotated[str, Field(pattern="^([A-Z0-9]{6}(,[A-Z0-9]{6}){0,3})?$")] = ""


@routes.add("GET", "/api/rooms/{code}")
async def look_at_room(call: Call) -> Reply:
    """Gives a `RoomLookup`."""
    return RoomLookup(room=await _look(call, call["code"]))


@routes.add("GET", "/api/home")
async def home(call: Call) -> Reply:
    """Gives the `HomePage`, with up to four rooms named as `rooms=CODE,CODE`."""
    page = NOBODYS_PAGE
    if player := await call.player_if_known():
        paused = await call.floors.play.unfinished_games.of(player.id)
        page = await call.floors.news.front_page.page(player, paused)
    rooms = {}
    for code in filter(None, call.query(_HomeQuery).rooms.split(",")):
        # Others at this address may have used up the guesses. The rest of the page is still due.
        with suppress(Refused):
            rooms[code] = await _look(call, code)
    return page.model_copy(update={"rooms": rooms})


async def _look(call: Call, typed: str) -> RoomSummary | None:
    try:
        # The front page asks about remembered rooms by itself, so each code counts only once.
        code = read_code(typed)
        async with call.floors.quotas.guessing(call.caller.address, code):
            room = await call.floors.play.rooms.peek(code)
    except Refused as refusal:
        if refusal.reason != Reason.NO_SUCH_ROOM:
            raise
        return None
    members = room.members.values()
    host = room.members.get(room.acting_host)
    return RoomSummary(
        code=room.code,
        host=room.name_of(host) if host else "",
        racers=sum(member.role == "racer" and member.away_since is None for member in members),
        running=room.is_racing,
        refusal=lobby.refusal_of_newcomer(room),
    )
