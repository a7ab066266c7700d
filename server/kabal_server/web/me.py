"""The asking player's own name, devices and data."""

from aiohttp import web

from kabal_protocol.api.basics import Me, SignedIn
from kabal_server.web.calls import remember, reply, signed_in_if_known, token_of

routes = web.RouteTableDef()


@routes.get("/api/me")
async def who_am_i(request: web.Request) -> web.Response:
    player = await signed_in_if_known(request)
    if player is None:
        return reply(Me(player=None))
    token = token_of(request)
    response = reply(Me(player=SignedIn(player=player.id, name=player.name, token=token)))
    remember(request, response, token)
    return response
