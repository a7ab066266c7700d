"""A match, running or ended."""

from aiohttp import web

from kabal_server.web.calls import floors_of, reply

routes = web.RouteTableDef()


@routes.get("/api/matches/{id}")
async def match(request: web.Request) -> web.Response:
    """Gives the `MatchPage` of a running or ended match."""
    return reply(await floors_of(request).contests.matches.page(request.match_info["id"]))
