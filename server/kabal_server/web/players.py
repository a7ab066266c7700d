"""Players' public pages."""

from aiohttp import web

from kabal_server.leaderboards.query import Paging
from kabal_server.web.calls import node_of, query_of, reply

routes = web.RouteTableDef()


@routes.get("/api/players/{id}")
async def player_page(request: web.Request) -> web.Response:
    node = node_of(request)
    profile = await node.players.public_profile(request.match_info["id"])
    return reply(await node.player_pages.page(profile))


@routes.get("/api/players/{id}/stats")
async def statistics(request: web.Request) -> web.Response:
    node = node_of(request)
    profile = await node.players.public_profile(request.match_info["id"])
    return reply(await node.statistics.of(profile.id))


@routes.get("/api/players/{id}/races")
async def past_races(request: web.Request) -> web.Response:
    node, offset = node_of(request), query_of(request, Paging).offset
    player = (await node.players.public_profile(request.match_info["id"])).id
    boards = await node.ledger.reader()
    return reply(await boards.races_of_player(player, offset))
