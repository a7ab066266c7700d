"""Ended races and their reviews."""

from aiohttp import web

from kabal_server.web.calls import caller, floors_of, reply, visitor_id

routes = web.RouteTableDef()


@routes.get("/api/races/{id}")
async def ended_race(request: web.Request) -> web.Response:
    """Gives the `EndedRace`, or 404 before its end."""
    return reply(
        await floors_of(request).results.replays.of(
            request.match_info["id"], await visitor_id(request)
        )
    )


@routes.get("/api/races/{id}/analysis/{seat:[0-9]{1,3}}")
async def analysis(request: web.Request) -> web.Response:
    """Gives an `Analysis`. While the deal is secret, it needs the token of the seat's player."""
    race, seat = request.match_info["id"], int(request.match_info["seat"])
    return reply(
        await floors_of(request).results.analyses.of(race, seat, await visitor_id(request))
    )


@routes.get("/api/races/{id}/review/{seat:[0-9]{1,3}}")
async def review(request: web.Request) -> web.Response:
    """Gives a `Review`, or `deal_still_secret` while the deal can be played for rank."""
    race, seat = request.match_info["id"], int(request.match_info["seat"])
    player, address = await visitor_id(request), caller(request).address
    return reply(await floors_of(request).results.reviews.of(race, seat, player, address))
