"""Groups' chats. These are the operator's routes, so access.py keeps everyone else out."""

from aiohttp import web

from kabal_protocol.api.chats import ChatChange, ChatChoice
from kabal_protocol.api.operator import PlayerSearch
from kabal_server.web.access import device_of
from kabal_server.web.calls import body_of, floors_of, query_of, reply

routes = web.RouteTableDef()


@routes.get("/api/operator/groups")
async def groups(request: web.Request) -> web.Response:
    search = query_of(request, PlayerSearch)
    return reply(await floors_of(request).admin.chats.listed(search.name, search.limit))


@routes.put("/api/operator/groups/{id}/chat")
async def connect(request: web.Request) -> web.Response:
    choice = await body_of(request, ChatChoice)
    return reply(await floors_of(request).admin.chats.connect(*_by_and_group(request), choice))


@routes.patch("/api/operator/groups/{id}/chat")
async def change(request: web.Request) -> web.Response:
    language = (await body_of(request, ChatChange)).language
    return reply(
        await floors_of(request).admin.chats.set_language(*_by_and_group(request), language)
    )


@routes.delete("/api/operator/groups/{id}/chat")
async def disconnect(request: web.Request) -> web.Response:
    return reply(await floors_of(request).admin.chats.disconnect(*_by_and_group(request)))


@routes.post("/api/operator/groups/{id}/chat/test")
async def send_test(request: web.Request) -> web.Response:
    return reply(await floors_of(request).admin.chats.send_test(*_by_and_group(request)))


def _by_and_group(request: web.Request) -> tuple[str, str]:
    return device_of(request).id, request.match_info["id"]
