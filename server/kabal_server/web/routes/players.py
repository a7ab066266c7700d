"""Players' public pages."""

from kabal_server.results.boards.query import Paging
from kabal_server.web.calls import Call, Reply, Routes

routes = Routes()


@routes.add("GET", "/api/players/{id}")
async def player_page(call: Call) -> Reply:
    """Gives the `PlayerPage`."""
    profile = await call.floors.players.public_profile(call["id"])
    return await call.floors.profiles.pages.page(profile)


@routes.add("GET", "/api/players/{id}/stats")
async def statistics(call: Call) -> Reply:
    """Gives the player's `Stats`."""
    profile = await call.floors.players.public_profile(call["id"])
    return await call.floors.profiles.statistics.of(profile.id)


@routes.add("GET", "/api/players/{id}/races")
async def past_races(call: Call) -> Reply:
    """Gives the player's `PastRaces`, from `offset`."""
    offset = call.query(Paging).offset
    player = (await call.floors.players.public_profile(call["id"])).id
    boards = await call.floors.results.ledger.reader()
    return await boards.races_of_player(player, offset)
