"""Players' public pages."""

from aiohttp import web

from kabal_server.leaderboards.asking import Paging
from kabal_server.players.pages import page_of, public_profile
from kabal_server.web.calls import node_of, query_of, reply

routes = web.RouteTableDef()


@routes.get("/api/players/{id}")
async def player_page(request: web.Request) -> web.Response:
    node = node_of(request)
    return reply(await page_of(node, await public_profile(node, request.match_info["id"])))


@routes.get("/api/players/{id}/races")
async def past_races(request: web.Request) -> web.Response:
    node, offset = node_of(request), query_of(request, Paging).offset
    player = (await public_profile(node, request.match_info["id"])).id
    standings = await node.ledger.standings()
    return reply(await standings.past_races(standings.keys.races(player), offset, player))
