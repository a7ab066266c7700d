"""A look at a room from outside."""

from aiohttp import web

from kabal_protocol.api.basics import RoomLookup, RoomSummary
from kabal_protocol.reasons import Reason, Refused
from kabal_server.rooms.codes import read_code
from kabal_server.web.calls import caller, node_of, reply

routes = web.RouteTableDef()


@routes.get("/api/rooms/{code}")
async def look_at_room(request: web.Request) -> web.Response:
    node = node_of(request)
    try:
        # The front page asks about remembered rooms by itself, so each code counts only once.
        code = read_code(request.match_info["code"])
        async with node.quotas.guessing(caller(request).address, code):
            room = await node.rooms.peek(code)
    except Refused as refusal:
        if refusal.reason != Reason.NO_SUCH_ROOM:
            raise
        return reply(RoomLookup(room=None))
    members = room.members.values()
    host = room.members.get(room.acting_host)
    summary = RoomSummary(
        code=room.code,
        host=host.name if host else "",
        racers=sum(member.role == "racer" and member.away_since is None for member in members),
        running=room.is_racing,
    )
    return reply(RoomLookup(room=summary))
