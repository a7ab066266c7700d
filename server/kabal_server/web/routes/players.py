"""Players' public pages."""

from aiohttp import web

from kabal_server.results.boards.query import Paging
from kabal_server.web.calls import floors_of, query_of, reply

routes = web.RouteTableDef()


@routes.get("/api/players/{id}")
async def player_page(request: web.Request) -> web.Response:
    """Gives the `PlayerPage`."""
    floors = floors_of(request)
    profile = await floors.players.public_profile(request.match_info["id"])
    return reply(await floors.profiles.pages.page(profile))


@routes.get("/api/players/{id}/stats")
async def statistics(request: web.Request) -> web.Response:
    """Gives the player's `Stats`."""
    floors = floors_of(request)
    profile = await floors.players.public_profile(request.match_info["id"])
    return reply(await floors.profiles.statistics.of(profile.id))


@routes.get("/api/players/{id}/races")
async def past_races(request: web.Request) -> web.Response:
    """Gives the player's `PastRaces`, from `offset`."""
    floors, offset = floors_of(request), query_of(request, Paging).offset
    player = (await floors.players.public_profile(request.match_info["id"])).id
    boards = await floors.results.ledger.reader()
    return reply(await boards.races_of_player(player, offset))
