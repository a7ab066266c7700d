"""Ended races and their reviews."""

from aiohttp import web

from kabal_server.web.calls import caller, node_of, reply, visitor_id

routes = web.RouteTableDef()


@routes.get("/api/races/{id}")
async def ended_race(request: web.Request) -> web.Response:
    return reply(await node_of(request).replays.of(request.match_info["id"]))


@routes.get("/api/races/{id}/analysis/{seat:[0-9]{1,3}}")
async def analysis(request: web.Request) -> web.Response:
    race, seat = request.match_info["id"], int(request.match_info["seat"])
    return reply(await node_of(request).analyses.of(race, seat, await visitor_id(request)))


@routes.get("/api/races/{id}/review/{seat:[0-9]{1,3}}")
async def review(request: web.Request) -> web.Response:
    node = node_of(request)
    race = await node.archive.race(request.match_info["id"])
    await node.daily.check_open(race)
    asked_by = await visitor_id(request) or caller(request).address
    return reply(await node.reviews.of(race, int(request.match_info["seat"]), asked_by))
